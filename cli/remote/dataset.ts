import { createWriteStream, existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { mkdir, mkdtemp, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { APPROXIMATE_NOTE, type DatasetFormat, isApproximate } from '../../domain/dataset/dataset.ts';
import { counted, grouped } from '../../domain/words.ts';
import { membersOf } from '../../engines/base/zip/index.ts';
import type { DatasetClaims } from '../../engines/output/export/index.ts';
import type { Client } from '../../protocol/index.ts';
import { Failure } from '../output/failure.ts';
import { tableLines } from '../output/table.ts';
import { plain, print, printJson, printNext, quoted, styled } from '../output/text.ts';
import { withServer } from './connect.ts';
import { bodyOf } from './transfer.ts';

interface Flags {
  period?: string;
  supplier?: string;
  asOf?: string;
  json?: boolean;
}

type Asked = ReturnType<typeof askedOf>;

const DESCRIPTOR = 'datapackage.json';

/** Every name that a package has, so that no answer can lead out of the folder. */
const MEMBER = /^(data\/)?\w[\w.-]*$/;

const askedOf = (contract: string, { period, supplier, asOf }: Flags) => ({ contract, period, supplier, as_of: asOf });

const deliveriesText = (count: number) => counted(count, 'delivery', 'deliveries');

export const query = (contract: string, sql: string, flags: Flags & { limit?: number }) =>
  withServer(async (api) => {
    const answer = await api.queryDataset({ ...askedOf(contract, flags), sql, limit: flags.limit });
    if (flags.json) return printJson(answer);
    const { columns, types, rows, truncated } = answer;
    const shown = (value: unknown) =>
      plain(typeof value === 'string' ? value : value === null ? '' : JSON.stringify(value));
    print(
      tableLines(
        columns.map(plain),
        rows.map((row) => row.map(shown)),
      ).join('\n'),
    );
    print(styled('dim', `${truncated ? 'The first ' : ''}${counted(rows.length, 'row')}`));
    const approximate = columns.filter((_name, at) => isApproximate(types[at]!));
    if (approximate.length > 0) print(styled('yellow', `${plain(approximate.join(', '))}: ${APPROXIMATE_NOTE}`));
  });

export const dataset = (contract: string, flags: Flags & { out?: string; format: DatasetFormat }) =>
  withServer((api) => {
    const { out, format, json } = flags;
    const asked = askedOf(contract, flags);
    return out === undefined ? describe(api, asked, json) : download(api, { ...asked, format }, out, json);
  });

async function describe(api: Client, asked: Asked, json?: boolean): Promise<void> {
  const summary = await api.getDataset(asked);
  if (json) return printJson(summary);
  for (const { name, rows, columns } of summary.tables) {
    print(`${styled('bold', plain(name))}: ${counted(rows, 'row')}`);
    print(
      ...tableLines(
        ['column', 'type'],
        columns.map((each) => [plain(each.name), each.type]),
      ).map((line) => `  ${line}`),
      '',
    );
  }
  print(`From ${deliveriesText(summary.deliveries)}${lacking(summary.missing, summary.purged)}.`);
  for (const { target, lag_seconds, problem } of summary.targets) {
    const state = lag_seconds > 0 ? `${grouped(lag_seconds)} s behind` : problem ? 'failing' : 'up to date';
    print(plain(`The target ${target} is ${state}${problem ? `: ${problem}` : '.'}`));
  }
  printNext(`waybill dataset ${quoted(asked.contract)} --out DIR`);
}

const lacking = (missing: number, purged: number) =>
  (missing > 0 ? `; ${counted(missing, 'slot')} missing` : '') +
  (purged > 0 ? `; ${deliveriesText(purged)} purged` : '');

async function download(api: Client, asked: Asked & { format: DatasetFormat }, folder: string, json?: boolean) {
  const earlier = earlierFiles(folder);
  const response = await api.downloadDataset(asked);
  await mkdir(folder, { recursive: true }).catch(({ code }) => {
    throw new Failure('usage', `${folder} cannot be written (${code})`);
  });
  // What the folder holds stays whole until the new package has arrived.
  const staging = await mkdtemp(join(folder, STAGING));
  try {
    const names = await unpack(response, staging);
    await mkdir(join(folder, 'data'), { recursive: true });
    for (const name of earlier)
      if (!names.includes(name)) await rm(join(folder, name), { recursive: true, force: true });
    for (const name of names) await rename(join(staging, name), join(folder, name));
  } finally {
    await rm(staging, { recursive: true, force: true });
  }
  const { resources, deliveries, missing, purged }: Descriptor = descriptorIn(folder);
  const tables = resources.map(({ title, path, records }) => ({ name: title, path, records }));
  if (json) return printJson({ folder, tables, deliveries, missing, purged });
  print(`Wrote ${deliveriesText(deliveries.length)} to ${plain(folder)}${lacking(missing.length, purged.length)}`);
  print(...tables.map(({ path, records }) => `  ${path}  ${counted(records, 'row')}`));
  printNext(`waybill verify ${quoted(folder)}`);
}

const STAGING = '.incoming-';

type Descriptor = DatasetClaims & { resources: { title: string; path: string; records: number }[] };

const descriptorIn = (folder: string) => JSON.parse(readFileSync(join(folder, DESCRIPTOR), 'utf8'));

/** What a new package replaces: an earlier one's tables, and what a download that was cut short left. */
function earlierFiles(folder: string): string[] {
  if (!existsSync(folder)) return [];
  try {
    const names = statSync(folder).isDirectory() ? readdirSync(folder) : [folder];
    const left = names.filter((name) => name.startsWith(STAGING));
    if (left.length === names.length) return left;
    const { selection, resources }: Descriptor = descriptorIn(folder);
    if (selection)
      return [...left, ...resources.map(({ path }) => path).filter((path) => MEMBER.test(path) && path.includes('/'))];
  } catch {
    // It holds no descriptor, or that of something else.
  }
  throw new Failure('usage', `${folder} is not empty and holds no dataset. Choose another folder`);
}

async function unpack(response: Response, staging: string): Promise<string[]> {
  const archive = join(staging, '.zip');
  await pipeline(bodyOf(response), createWriteStream(archive));
  await mkdir(join(staging, 'data'));
  const members = await membersOf(archive);
  for (const { name, chunks } of members) {
    if (!MEMBER.test(name)) throw new Failure('fault', 'The server did not send a dataset');
    await pipeline(chunks(), createWriteStream(join(staging, name)));
  }
  return members.map(({ name }) => name);
}
