import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { attachmentsOf } from '../../../../engines/read/documents/index.ts';
import { htmlText } from '../../../../engines/read/documents/readers/html/text.ts';
import { mail, pdf, SCAN, words, zip } from './files.ts';
import { CRATES, chunk, readChunks, sanitize, saved, textOf } from './support.ts';

describe('plain text', () => {
  it('is kept whole', async () => {
    const text = 'pay < 5000 and age > 18, write to <desk@example.org>';
    expect(await textOf('a.txt', text)).toBe(text);
    expect(await textOf('a.md', text)).toBe(text.replace(/<(desk.*)>/, '$1'));
  });

  it('is the same however it was saved', async () => {
    const text = 'Besançon\n5 €';
    expect(await textOf('a.txt', `\ufeff${text.normalize('NFD').replace('\n', '\r\n')}`)).toBe(text);
    expect(await textOf('a.txt', Buffer.from(`\ufeff${text}`, 'utf16le'))).toBe(text);
    expect(await textOf('a.txt', Buffer.from('Besan\xe7on\r5 \x80', 'latin1'), { encoding: 'windows-1252' })).toBe(
      text,
    );
  });
});

describe('HTML', () => {
  it.each([
    [
      '<style>p{color:red}</style><script>if(a<b)x()</script><p>R &amp; D<table><tr><td>1</td><td>2</td></tr></table>',
      'R & D\n\n1 | 2',
    ],
    ['<table><tr><th><th>Net<tr><td><p>a</p><td> <td colspan=2>b<td>c</table>', '| Net\na | | b | | c'],
    ['<h1>Total in mW</h1>1<b>5</b>0<br>next<!-- no -->', 'Total in mW\n\n150\nnext'],
    ['10<sup>3</sup> on the 3<sup>rd</sup>', '10^3 on the 3rd'],
    ['<del>12</del>15', '~~12~~15'],
    ['<ol start=4><li>a<li><p>b</ol>', '4. a\n5. b'],
    ['<a href="https://example.org/t">track</a> <a href="#top">up</a>', 'track (https://example.org/t) up'],
    ['<img alt=Logo src=a.png><input value=12><input type=checkbox checked>', 'Logo 12 [x]'],
    ['<pre>a   1\nb   2</pre>', 'a   1\nb   2'],
    [
      '<table><tr><td rowspan=2>M-8<td>a<td rowspan=3>20 kg<td>1<tr><td>b<td>2<tr><td>M-9<td>c<td>3</table>',
      'M-8 | a | 20 kg | 1\nM-8 | b | | 2\nM-9 | c | | 3',
    ],
    ['<table><tr><td>12<br>150<td>a | b<td hidden>x<td></table>', '12\t150 | a ¦ b |'],
    ['<table><tr><td><p>a<p>b<tr><td>c<td><table><tr><td>1<td>2</table></table>', 'a\n\nb\nc\n1 | 2'],
    ['<s>1<b>2</b><br>3</s><span style="text-decoration: line-through">4</span>', '~~12~~\n~~34~~'],
    ['a<i style="DISPLAY: none">b</i><p style="font-size:0">c<b style="font-size:9px">d</b>', 'a\n\nd'],
    [
      '<style>.a,p .b{display:none} #c{display:inline} @media print{i{display:none}}</style>' +
        '<i class=a>u</i><i class=a id=c>v</i><i class=b>w</i><p><i class=b>x</i>',
      'vw',
    ],
    ['<select><option>kg<option selected>lb</select> <select><option>m<option>ft</select>', 'lb m'],
    ['<ol type=A start=26><li>a<li>b</ol><ol type=i start=4><li>c</ol>', 'Z. a\nAA. b\n\niv. c'],
    ['50 <font face=Symbol>m</font>m, 10<sub>2</sub>, H<sub>2</sub>O', '50 µm, 10_2, H2O'],
    ['<button>1</button><button>2</button>', '1 2'],
    ['pay < 5000 and age > 18, write to <desk@example.org>', 'pay < 5000 and age > 18, write to <desk@example.org>'],
  ])('%s', async (html, text) => expect(await textOf('a.html', html)).toBe(text));

  it('is known by its doctype, and read in the encoding that it declares', async () => {
    const page = Buffer.from('<!DOCTYPE html><meta charset=windows-1252><p>5 \x80', 'latin1');
    expect(await textOf('raw.txt', page)).toBe('5 €');
  });

  it('doubts a value that is struck out', async () => {
    const document = await sanitize('a.html', 'M-8: <del>100</del> 90 kg');
    const rulesFor = (kg) => readChunks(document, CRATES, [chunk(0, document.text.length, [{ id: 'M-8', kg }])]).rules;
    expect([rulesFor('90'), rulesFor('100')]).toEqual([[], ['document.struck']]);
  });

  it('names what it cannot read', async () => {
    const { findings } = await sanitize('a.html', 'a<iframe src=b.html></iframe><p hidden>M-9 75 kg');
    expect(findings).toMatchObject([{ rule: 'document.unread' }, { rule: 'document.hidden-text', value: 'M-9 75 kg' }]);
  });

  it('loses no word under any tags', () => {
    const tag = fc.constantFrom(...'p div b td tr table li ol a sup del pre br h1 span'.split(' '));
    fc.assert(
      fc.property(fc.array(fc.tuple(tag, fc.constantFrom('', '/'))), (tags) => {
        const html = tags.map(([name, slash], index) => `<${slash}${name}> w${index} `).join('');
        expect(htmlText(html, () => {}).match(/w\d+/g)).toEqual(html.match(/w\d+/g));
      }),
    );
  });
});

describe('Markdown', () => {
  it.each([
    ['# Notice\n\nIt holds **150** _litres_.', 'Notice\n\nIt holds 150 litres.'],
    ['| id | kg |\n|---|--:|\n| M-8 | 11 |', 'id | kg\nM-8 | 11'],
    ['Size 2*3*4, field <order number>', 'Size 2*3*4, field <order number>'],
    ['7. a\n9. b', '7. a\n9. b'],
    ['A &amp; B<br>[site](https://example.org/a)<script>x()</script>', 'A & B\nsite (https://example.org/a)'],
    ['| id |\n|---|\n| M-8 | 11 |', '| id |\n|---|\n| M-8 | 11 |'],
  ])('%j', async (markdown, text) => expect(await textOf('a.md', markdown)).toBe(text));
});

describe('e-mail', () => {
  const message = mail([
    [
      'Content-Type: text/plain; charset=windows-1252\nContent-Transfer-Encoding: quoted-printable',
      'Total 5 =80 <net>',
    ],
    ['Content-Type: text/csv\nContent-Disposition: attachment; filename="orders.csv"', 'id\n1'],
    ['Content-Type: image/png\nContent-Disposition: inline\nContent-ID: <logo>', 'x'],
    ['Content-Type: application/pkcs7-signature; name=smime.p7s', 'x'],
  ]);

  it('gives its headers and body', async () => {
    expect(await textOf('a.eml', message)).toBe(
      'From: "Dispatch" <dispatch@example.org>\nTo: desk@example.org\nDate: Tue, 3 Mar 2026 00:30:00 +0100\n' +
        'Subject: Lieferung März\n\nTotal 5 € <net>',
    );
  });

  it('reads a message whose lines end in a lone CR', async () => {
    expect(await textOf('a.eml', 'Subject: Crates\r\rM-8 weighs 11 kg.')).toBe('Subject: Crates\n\nM-8 weighs 11 kg.');
  });

  it('gives one of two alternatives, and both of two parts', async () => {
    const parts = [
      ['Content-Type: text/plain', 'See <below>'],
      ['Content-Type: text/html', '<table><tr><td>1<td>2</table>'],
    ];
    expect(await textOf('a.eml', mail(parts, 'alternative'))).toMatch(/März\n\n1 \| 2$/);
    expect(await textOf('a.eml', mail(parts))).toMatch(/See <below>\s+1 \| 2$/);
  });

  it('keeps a text file apart that is attached inline', async () => {
    const inline = mail([
      ['Content-Type: text/plain', 'Hello'],
      ['Content-Type: text/plain\nContent-Disposition: inline; filename="orders.csv"', 'id\n1'],
      ['Content-Type: text/plain; name="more.csv"', 'id\n2'],
    ]);
    expect(await textOf('a.eml', inline)).toMatch(/März\n\nHello$/);
    expect((await attachmentsOf(saved(inline))).map(({ name, bytes }) => [name, String(bytes)])).toEqual([
      ['orders.csv', 'id\r\n1'],
      ['more.csv', 'id\r\n2'],
    ]);
  });

  const [now, before] = ['Correction: crate M-8 weighs 95 kg.', 'Crate M-8 weighs 120 kg.'];
  it.each([
    ['a cited block', readFileSync('test/fixtures/cases/71-email-quoted-history/items.eml')],
    ['marks', mail([['Content-Type: text/plain', `${now}\n\n> ${before}`]])],
    [
      'headers',
      mail([['Content-Type: text/html', `${now}<hr><b>Von:</b> a<br>Gesendet: b<br>Betreff: c<p>${before}`]]),
    ],
    ['a title', mail([['Content-Type: text/plain', `${now}\n-----Original Message-----\n${before}`]])],
  ])('doubts a value from history that is quoted with %s', async (_, file) => {
    const document = await sanitize('a.eml', file);
    expect(document.text).toContain(`\n> ${before}`);
    const rulesFor = (kg) => readChunks(document, CRATES, [chunk(0, document.text.length, [{ id: 'M-8', kg }])]).rules;
    expect([rulesFor('95'), rulesFor('120')]).toEqual([[], ['document.quoted-history']]);
  });

  it("takes a shipment's origin and date for no history", async () => {
    const body = 'From: Hamburg\nTo: Oslo\nDate: 3 March';
    expect(await sanitize('a.eml', mail([['Content-Type: text/plain', body]]))).not.toHaveProperty('history');
  });

  it('has attachments, which are not its logo or signature', async () => {
    const attached = await attachmentsOf(saved(message));
    expect(attached.map(({ name, bytes }) => [name, String(bytes)])).toEqual([['orders.csv', 'id\r\n1']]);
  });
});

const LOCK = `/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <${'11'.repeat(32)}> /U <${'22'.repeat(32)}> >> /ID [<00> <00>]`;

it.each([
  ['a.txt', 'no-text', 'holds no text', ' \n'],
  ['a.txt', 'encoding', 'Line 2', Buffer.from('a\nBesan\xe7on', 'latin1')],
  ['a.txt', 'unsupported', 'UTF-16', Buffer.from('ab', 'utf16le')],
  ['a.txt', 'too-large', '5 million', 'a'.repeat(5_000_001)],
  ['a.html', 'too-large', 'nested', '<div>'.repeat(100_000)],
  ['a.pdf', 'no-text', 'No text could be read', pdf([SCAN])],
  ['a.pdf', 'unreadable', 'not a readable PDF', pdf([words('a')]).subarray(0, 200)],
  ['a.pdf', 'encrypted', 'password', pdf([words('a')], { trailer: LOCK })],
  ['a.docx', 'unreadable', 'not a readable Word', 'text'],
  ['a.odt', 'unsupported', 'no Word document', zip({ 'content.xml': '' })],
  ['a.doc', 'unsupported', 'old Office', Buffer.from('d0cf11e0a1b11ae1', 'hex')],
  ['a.png', 'unreadable', 'not a readable picture', Buffer.from('89504e470d0a1a0a', 'hex')],
  ['a.eml', 'unreadable', 'no e-mail headers', 'Dear team,\n\nhello'],
])('%s is refused as %s: %s', async (file, kind, cause, content) => {
  expect(await sanitize(file, content)).toEqual({
    findings: [
      expect.objectContaining({ rule: `document.${kind}`, severity: 'error', message: expect.stringContaining(cause) }),
    ],
  });
});
