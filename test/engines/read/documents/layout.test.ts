import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { pageWriter } from '../../../../engines/read/documents/readers/layout/text.ts';
import { describeSuite } from '../../../support/suites.ts';
import { sanitize } from './support.ts';

const SIZE = 10;
const widthOf = (text) => 5 * text.length;

/** A line from its cells. Each is `[text, left]`, or `[text, -right]` if it is set right. */
function line(baseline, ...cells) {
  return cells.flatMap(([text, at]) => {
    const start = at < 0 ? -at - widthOf(text) : at;
    return [...text.matchAll(/\S+/g)].map(({ 0: word, index }) => {
      const [left, right] = [start + 5 * index, start + 5 * index + widthOf(word)];
      const box = [left, baseline - SIZE, right, baseline];
      return { text: word, left, right, baseline, size: SIZE, box, followsSpace: index > 0 };
    });
  });
}

function textOf(...pages) {
  const write = pageWriter();
  return pages.map((lines) => write([lines.flat()]).text).join('\n\n');
}

const HEADER = line(100, ['Item', 50], ['Name', 100], ['Net', -300], ['Gross', -380]);
const item = (baseline, id, name, net, gross) => line(baseline, [id, 50], [name, 100], [net, -300], [gross, -380]);

it('carries a table on to a sheet that lay to one side in the scanner', () => {
  const moved = (words) => words.map((word) => ({ ...word, left: word.left + 30, right: word.right + 30 }));
  const rows = (id) => [
    item(120, id, 'Bolt, long,', '1.5', '2.5'),
    line(131, ['blue', 100]),
    item(150, 'B', 'Nut', '3', '4'),
  ];
  expect(textOf([HEADER, ...rows('A-1')], rows('A-2').map(moved))).toContain(
    'Item | Name | Net | Gross\nA-2 | Bolt, long,\tblue | 1.5 | 2.5',
  );
});

it('parts cells that touch', () => {
  const rows = [
    line(100, ['Item', 50], ['Count', 120], ['Unit', 200]),
    line(120, ['A-1', 50], ['9', -200], ['box', 200]),
    line(140, ['A-2', 50], ['12', -200], ['bag', 200]),
  ];
  expect(textOf(rows)).toBe('Item | Count | Unit\nA-1 | 9 | box\nA-2 | 12 | bag');
});

it('joins the lines of a full cell in rows that have no padding, and leaves a heading alone', () => {
  const rows = [
    HEADER,
    item(112, 'A-1', 'Hex bolt with a plated', '4', '5'),
    line(124, ['washer', 100]),
    item(136, 'A-2', 'Wing nut', '6', '7'),
    line(148, ['Tools', 100]),
    item(160, 'A-3', 'Saw', '8', '9'),
  ];
  expect(textOf(rows).split('\n').slice(1, 4)).toEqual([
    'A-1 | Hex bolt with a plated\twasher | 4 | 5',
    'A-2 | Wing nut | 6 | 7',
    '| Tools | |',
  ]);
});

it('joins the lines of a cell on a page that has no header', () => {
  const next = [item(50, 'A-2', 'Wing nut,', '6', '7'), line(62, ['zinc', 100]), item(84, 'A-3', 'Saw', '8', '9')];
  expect(textOf([HEADER, item(122, 'A-1', 'Bolt', '4', '5')], next)).toContain(
    '\n\nItem | Name | Net | Gross\nA-2 | Wing nut,\tzinc | 6 | 7\nA-3',
  );
});

it('keeps figures under headers that are set left, where no row is full', () => {
  const rows = [
    line(100, ['Item', 50], ['Debit', 150], ['Credit', 250]),
    line(120, ['A-1', 50], ['4', -230]),
    line(140, ['A-2', 50], ['5', -330]),
    line(160, ['A-3', 50], ['12,345,678.00', -230]),
  ];
  expect(textOf(rows)).toBe('Item | Debit | Credit\nA-1 | 4 |\nA-2 | | 5\nA-3 | 12,345,678.00 |');
});

it('keeps the header of one row whose total has its label in a gutter', () => {
  const header = line(100, ['Item', 70], ['Name', 150], ['Net', 260], ['Gross', 330]);
  const total = line(140, ['Total', 210], ['4', -300], ['5', -380]);
  expect(textOf([header, item(120, 'A-1', 'Bolt', '4', '5'), total])).toBe(
    'Item | Name | Net | Gross\nA-1 | Bolt | 4 | 5\n| Total | 4 | 5',
  );
});

it('puts a heading over several columns into each', () => {
  const weight = [line(80, ['Item', 50], ['Name', 100], ['Weight', 312]), line(100, ['Net', -300], ['Gross', -380])];
  expect(textOf([...weight, item(120, 'A-1', 'Bolt', '4', '5')])).toBe(
    'Item | Name | Weight\tNet | Weight\tGross\nA-1 | Bolt | 4 | 5',
  );
  const cells = (baseline, ...texts) => line(baseline, ...texts.map((text, column) => [text, 50 + 60 * column]));
  const months = [line(82, ['May', 110], ['June', 230]), cells(100, 'Item', 'In', 'Out', 'In', 'Out')];
  expect(textOf([...months, cells(120, 'A-1', '1', '2', '3', '4')])).toBe(
    'Item | May\tIn | May\tOut | June\tIn | June\tOut\nA-1 | 1 | 2 | 3 | 4',
  );
});

it('keeps each label with its value beside an address in other type', () => {
  const pair = (baseline, label, value, ...before) => line(baseline, ...before, [label, 300], [value, -500]);
  const rows = [
    pair(100, 'Invoice', 'F26/841', ['Example Works', 50]),
    pair(114, 'Date', '03/10/2026'),
    pair(128, 'Customer', '29159'),
    pair(138, 'Order', 'PO-75998'),
    pair(152, 'Due', '02/11/2026', ['Leeds', 50]),
  ];
  expect(textOf(rows)).toContain('| Customer | 29159\n| Order | PO-75998');
});

it('reads down columns whose lines are not level, between a title and a footer', () => {
  const sentences = (side) => [...'abcde'].map((letter) => `line ${letter} of the ${side} column`).concat('2026.');
  const column = (side, left, top) => sentences(side).map((text, row) => line(top + 14 * row, [text, left]));
  const across = (baseline) => line(baseline, ['A line that goes from one side of the page to the other side', 50]);
  const parts = [across(60), ...column('first', 50, 100), ...column('last', 220, 107), across(220)];
  expect(textOf(parts).split('\n\n').slice(1, 3)).toEqual([
    sentences('first').join('\n'),
    sentences('last').join('\n'),
  ]);
});

it('takes leaders for a gap', () =>
  expect(textOf([line(100, ['Net . . . . . . . 4', 50]), line(114, ['Gross ........... 5', 50])])).toBe(
    'Net | 4\nGross | 5',
  ));

it('keeps words together in a font of fixed width whose spaces are not typed', () => {
  const wide = (words) => words.map((word) => ({ ...word, size: 8.3, followsSpace: false }));
  const rows = [line(100, ['A-1', 50], ['Hex bolt long', 100]), line(112, ['A-2', 50], ['Wing nut', 100])];
  expect(textOf(rows.map(wide))).toBe('A-1 | Hex bolt long\nA-2 | Wing nut');
});

describeSuite('real-pdfs', (folder) =>
  it('names each of the 25 columns with its group, and keeps spaced thousands together', async () => {
    const { text } = await sanitize('a.pdf', readFileSync(join(folder, 'nics-background-checks-2015-11.pdf')));
    const cellsOf = (start) =>
      text
        .split('\n')
        .find((each) => each.startsWith(start))
        .split(' | ');
    const groups = [
      'Pre-Pawn',
      'Redemption',
      'Returned/Disposition',
      'Rentals',
      'Private Sale',
      'Return to Seller - Private Sale',
    ];
    const names = groups.flatMap((group) => ['Handgun', 'Long Gun', '*Other'].map((kind) => `${group}\t${kind}`));
    expect(cellsOf('State').slice(7, -1)).toEqual(names.filter((name) => name !== 'Rentals\t*Other'));
    expect(cellsOf('California')[1]).toBe('98 452');
  }),
);
