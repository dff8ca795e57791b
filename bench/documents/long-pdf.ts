// How long the text of a long PDF takes. `release` is an installed checkout of 0.2.0 to compare with.
import { symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { build } from 'esbuild';
import { packingList, pdf, words } from '../../test/engines/read/documents/files.ts';
import { measure, median, printTable } from '../measure.ts';

function table(pages: number): Buffer {
  const cellsOf = (row: number) => [`AX-${1000 + row}`, 'Hex bolt, stainless', `${1 + (row % 90)}`, `${row % 977}.50`];
  const line = (cells: string[], y: number) => cells.map((text, x) => words(text, 50 + 130 * x, y, 10)).join('');
  const page = (index: number) =>
    line(['Code', 'Description', 'Quantity', 'Price'], 800) +
    Array.from({ length: 40 }, (_, row) => line(cellsOf(40 * index + row), 782 - 18 * row)).join('');
  return pdf(Array.from({ length: pages }, (_, index) => page(index)));
}

/** Bundled as in a release, since tsx takes longer to load a reader's modules than some PDFs take to read. */
async function bundled(checkout: string, module: string, outdir: string): Promise<string> {
  const options = { bundle: true, splitting: true, format: 'esm', platform: 'node', packages: 'external' } as const;
  await build({ ...options, entryPoints: [join(checkout, module)], outdir, outExtension: { '.js': '.mjs' } });
  symlinkSync(resolve(checkout, 'node_modules'), join(outdir, 'node_modules'));
  return join(outdir, 'sanitize.mjs');
}

async function secondsOf(module: string, file: string): Promise<number> {
  const command = [process.execPath, join(import.meta.dirname, 'read-once.mjs'), module, file];
  const once = () => measure(command).then((run) => ({ ...run, seconds: Number(run.stdout) }));
  return (await median(once)).seconds;
}

export async function timeLongPdf(folder: string, pages: number, release?: string): Promise<void> {
  const reader = await bundled('.', 'engines/read/documents/sanitize.ts', join(folder, 'own'));
  const earlier = release && (await bundled(release, 'engines/documents/sanitize.ts', join(folder, 'earlier')));
  const rows: string[][] = [];
  for (const [name, make] of Object.entries({ 'Running text': packingList, 'A table': table })) {
    const file = join(folder, 'long.pdf');
    writeFileSync(file, make(pages));
    const own = await secondsOf(reader, file);
    const before = earlier && (await secondsOf(earlier, file));
    rows.push([name, `${own.toFixed(2)} s`, ...(before ? [`${before.toFixed(2)} s`, (own / before).toFixed(2)] : [])]);
  }
  printTable(`The text of a PDF of ${pages} pages`, ['', 'Waybill', '0.2.0', 'Ratio'], rows);
}
