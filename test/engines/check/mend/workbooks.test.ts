import * as XLSX from '@e965/xlsx';
import { describe, expect, it } from 'vitest';
import { mendingTables } from '../../../../engines/output/export/mendings.ts';
import { csv, LEDGER, mendingSessions } from './support.ts';

const sessions = await mendingSessions(LEDGER);
const { open, mend, send, brief, values, list, download, feedback } = sessions;
const lines = (...rows) => csv('payee,day,amount', rows);
const [ANN, BOB, CY, DI] = ['Ann,2026-03-01,1', 'Bob,soon,2', 'Cy,2026-03-03,3', 'Di,2026-03-04,4'];
const MENDED = [ANN, 'Bob,2026-03-02,2', CY, DI];
const FILES = { 'lines.csv': lines(ANN, BOB, CY, DI) };
const aside = (row, file = 'lines.csv') => ({ set_aside: [{ file, rows: [row] }] });
const edit = (cell, value) => ({ edits: [{ cell, value }] });
const add = (session, files) => send(session, 'upload', { files, add: true });
const records = async (session) => (await values(session, 'Line')).sort();

/** The workbook after another program has replaced some values, and turned the order of the rows round. */
function corrected(bytes, changes = {}) {
  const book = XLSX.read(bytes, { cellNF: true });
  for (const name of book.SheetNames.filter((each) => each.startsWith('lines'))) {
    const [header, ...rows] = XLSX.utils.sheet_to_json(book.Sheets[name], { header: 1, raw: false });
    const changed = rows.reverse().map((row) => row.map((cell) => changes[cell] ?? cell));
    book.Sheets[name] = XLSX.utils.aoa_to_sheet([header, ...changed]);
  }
  return XLSX.write(book, { type: 'buffer' });
}

async function exported(session, name) {
  const store = (await sessions.storage()).artifactsOf();
  const table = (await mendingTables(store, await sessions.manifest(session), [])).find((each) => each.name === name);
  const rows = [];
  for await (const row of table.rows) rows.push(Object.fromEntries(table.columns.map((name, at) => [name, row[at]])));
  return rows;
}

describe('a row that was set aside and has come back', async () => {
  const waiting = await mend(await open(FILES), aside(3));
  const first = await download(waiting);
  const back = await add(waiting, { 'b1.xlsx': corrected(first, { soon: '2026-03-02' }) });

  it('is no longer missed, and is not handed out again', async () => {
    expect(await brief(back)).toEqual([]);
    expect(await list(back)).toMatchObject([{ status: 'returned' }]);
    await expect(download(back)).rejects.toThrow('No row is set aside');
    const more = await mend(back, aside(5));
    expect(await brief(more)).toEqual(['warning mending.set-aside 5']);
    expect((await exported(more, 'set-aside')).map(({ returned }) => returned)).toEqual([
      'b1.xlsx [lines] row 2',
      undefined,
    ]);
    const all = await add(more, { 'b2.xlsx': await download(more) });
    expect([await brief(all), await records(all)]).toEqual([[], MENDED]);
  });

  it('blocks if it comes twice, whatever it says by then, until one is set aside', async () => {
    const twice = await add(back, { 'b2.xlsx': corrected(first, { soon: '2026-03-09' }) });
    expect(await brief(twice)).toEqual(['error mending.returned-twice 2']);
    const once = await mend(twice, { set_aside: [{ faulty: true }] });
    expect([await brief(once), await records(once)]).toEqual([[], MENDED]);
  });

  it('is missed again when its workbook is removed', async () => {
    expect(await brief(await send(back, 'remove', { name: 'b1.xlsx' }))).toEqual(['warning mending.set-aside 3']);
  });

  it('stays known through a new file and a feedback workbook, and blocks if the first copy is corrected too', async () => {
    const moved = await send(back, 'upload', { files: { 'lines.csv': lines(DI, CY, BOB, ANN) } });
    const workbook = await feedback(moved);
    const same = await send(moved, 'upload', { files: { 'all.xlsx': corrected(workbook) } });
    for (const each of [moved, same]) expect([await brief(each), await records(each)]).toEqual([[], MENDED]);
    const both = await send(moved, 'upload', { files: { 'all.xlsx': corrected(workbook, { soon: '2026-03-09' }) } });
    expect(await brief(both)).toContain('error mending.returned-twice 2');
  });

  const replaced = (session, ...rows) => send(session, 'upload', { files: { 'lines.csv': lines(...rows) } });
  const errors = async (session) => (await brief(session)).filter((each) => each.startsWith('error'));

  it.each([
    ['as it came back', MENDED],
    ['in every cell', [ANN, 'Rob,2026-03-09,20', CY, DI]],
    ['while another row has gone', [ANN, 'Bob,2026-03-09,2', CY]],
  ])('blocks if a new file has it corrected %s, until one copy is set aside', async (_how, rows) => {
    const both = await replaced(back, ...rows);
    expect(await errors(both)).toEqual(['error mending.returned-twice 2']);
    const once = await mend(both, { set_aside: [{ faulty: true }] });
    expect([await errors(once), await records(once)]).toEqual([[], rows.toSorted()]);
  });

  it('counts once if a new file only leaves it out, or a person says that it does', async () => {
    const without = await replaced(back, DI, CY, 'Ann,2026-03-01,1.00');
    expect(await errors(without)).toEqual([]);
    const changed = await replaced(back, ANN, CY, 'Di,2026-03-04,44');
    expect((await sessions.findings(changed, 'mending.returned-twice'))[0].message).toContain('If not, undo m1');
    const settled = await mend(changed, { undo: ['m1'] });
    expect([await errors(settled), (await records(settled)).length]).toEqual([[], 4]);
  });

  it('blocks as well if it comes back after the new file, and only for the rows that the new file has changed', async () => {
    const two = await mend(waiting, aside(5));
    const workbook = corrected(await download(two), { soon: '2026-03-02' });
    const both = await add(await replaced(two, ...MENDED), { 'b1.xlsx': workbook });
    expect(await errors(both)).toEqual(['error mending.returned-twice 3']);
    expect(await errors(await replaced(both, ANN, CY, DI))).toEqual([]);
  });

  it('cannot be let in a second time by an undo', async () => {
    await expect(mend(back, { undo: ['m1'] })).rejects.toThrow('b1.xlsx');
  });

  it.each(['copy.xlsx', 'copy.csv'])(
    'counts, unchanged in %s, after its first file is replaced without it',
    async (name) => {
      const gone = await mend(await open({ 'lines.csv': lines(ANN, CY, DI) }), aside(3));
      const added = await add(gone, { [name]: name.endsWith('csv') ? lines(CY) : await download(gone) });
      const replaced = await send(added, 'upload', { files: { 'new.csv': lines(ANN, DI) }, replaces: ['lines.csv'] });
      expect(await records(replaced)).toEqual([ANN, CY, DI]);
    },
  );
});

describe('a feedback workbook', async () => {
  const edited = await mend(await mend(await open(FILES), edit('C3', '22')), edit('C3', '333.33'));
  const workbook = await feedback(edited);
  const returned = (changes) => send(edited, 'upload', { files: { 'back.xlsx': corrected(workbook, changes) } });

  it('keeps an edit, and the record of it, when another cell of the row is corrected', async () => {
    const back = await returned({ soon: '2026-03-02' });
    const again = await send(back, 'upload', {
      files: { 'again.xlsx': corrected(await feedback(back), { Bob: 'Rob' }) },
    });
    expect([await brief(back), await brief(again)]).toEqual([[], []]);
    expect(await records(again)).toContain('Rob,2026-03-02,333.33');
    expect(await exported(back, 'corrections')).toMatchObject([
      { file: 'back.xlsx', cell: 'C4', old_value: '2', value: '22' },
      { file: 'back.xlsx', cell: 'C4', old_value: '22', value: '333.33' },
    ]);
    await expect(mend(back, { undo: ['m2'] })).rejects.toThrow('Edit the cell');
  });

  it('takes the value that is typed over an edit, which then lapses', async () => {
    const back = await returned({ soon: '2026-03-02', 333.33: '2' });
    expect(await records(back)).toEqual(MENDED);
    expect(await brief(back)).toEqual(['warning mending.lapsed', 'warning mending.lapsed']);
  });

  it('takes the mendings of an edited row that were made before and after it was written', async () => {
    const gone = await mend(edited, aside(3));
    const files = { 'back.xlsx': corrected(await feedback(gone)) };
    const back = await send(await mend(gone, edit('A3', 'Rob')), 'upload', { files });
    expect(await brief(back)).toEqual(['warning mending.set-aside 4']);
  });
});

it('cites an edit that has lapsed where it stood last', async () => {
  const edited = await mend(await open({ 'lines.csv': lines(ANN, CY) }), edit('C2', '9'));
  const moved = await send(edited, 'upload', { files: { 'two.csv': lines(DI, CY, ANN) } });
  const lost = await send(moved, 'upload', { files: { 'three.csv': lines(DI, CY, 'Ann,2026-03-01,5') } });
  const later = await mend(lost, edit('C2', '8'));
  expect(await sessions.findings(later, 'mending.lapsed')).toMatchObject([
    { file: 'two.csv', message: expect.stringContaining('(C4 (amount)') },
  ]);
  expect((await list(later))[0]).toMatchObject({ status: 'lapsed', file: 'two.csv', cell: 'C4' });
});
