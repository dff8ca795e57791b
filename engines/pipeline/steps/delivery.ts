// The last task of `parsed`: the delivery as a whole, held against what came before it.
import { dirname } from 'node:path/posix';
import { groupBy } from '../../../domain/group-by.ts';
import type { Finding } from '../../../domain/run/finding.ts';
import { bytesOf, type GivenTable, withoutCopies } from '../../../domain/run/precedent.ts';
import { sha256 } from '../../base/hash/index.ts';
import type { Table } from '../../base/table/index.ts';
import {
  type Contents,
  comparable,
  copiedFiles,
  highWater,
  losses,
  repeatedFiles,
  repeatedRows,
  sampleOf,
  type TypedTable,
} from '../../check/delivery/index.ts';
import { mended } from '../../check/mend/index.ts';
import { fold, loadTable } from '../../read/tables/index.ts';
import { type Artifact, type Manifest, openArtifact } from '../package/index.ts';
import { changesIn, landingIn } from './mended.ts';
import type { Pass, Task } from './pass.ts';
import { readingsIn } from './readings.ts';
import { placedIn } from './receive.ts';

type Given = GivenTable & { stored?: Artifact };

function givenIn(work: Pick<Manifest, 'files' | 'tasks'>): Given[] {
  const readings = readingsIn(work);
  const read = readings.map(({ source, file, sheet, parse, summary }): Given => {
    const counts = summary?.account?.rows;
    const rows = counts ? counts.total - counts.not_data : (summary?.count ?? null);
    const stored = parse?.artifacts.find(({ name }) => name.endsWith('/rows.bin'));
    return { source, file: file.name, sheet, sha256: file.sha256, rows, stored };
  });
  const placed = new Set(readings.map(({ file }) => file));
  const unopened = work.files.filter((file) => file.problem !== undefined && !placed.has(file));
  return [...read, ...unopened.map(({ name, sha256 }) => ({ file: name, sha256, rows: null }))];
}

const bare = (tables: Given[]): GivenTable[] => tables.map(({ stored: _, ...table }) => table);

/** The rows that a package's own run was given. */
export function givenTables(manifest: Manifest): GivenTable[] {
  const samples = new Map(manifest.precedent?.given.map((mark) => [mark.source + bytesOf(mark), mark.sample]));
  const tables = bare(givenIn(manifest));
  return highWater(
    [],
    tables.map((table) => ({ ...table, sample: samples.get(table.source + bytesOf(table)) })),
  );
}

export async function deliveryTasks(pass: Pass): Promise<Task[]> {
  const { contract, precedent } = pass;
  // What the contract says that it does not need is not missed.
  const ignored = new Set(placedIn(pass).ignored.map(({ sha256 }) => sha256));
  // Nor is an archive that would not open, once one of its name does.
  const opened = new Set(pass.files.filter(({ envelope }) => envelope).map(({ name }) => name));
  const isNeeded = ({ file, sha256, rows }: GivenTable) => !ignored.has(sha256) && !(rows === null && opened.has(file));
  const given = givenIn(pass).filter(isNeeded);
  const marks = precedent.given.filter(isNeeded);
  const { tables, contents } = await sampled(pass, given, marks);
  precedent.given = highWater(marks, tables, contents);
  const findings = [
    ...strandedSheets(pass),
    ...losses(precedent.given, tables, contents),
    ...copiedFiles(tables, contract),
    ...repeatedFiles(tables, precedent.delivered_before, contract),
  ];
  const act: Task['act'] = async ({ report }) => {
    findings.forEach(report);
    for (const ofSource of groupBy(withoutCopies(given), ({ source }) => source).values()) {
      const stored = ofSource.filter((table) => table.stored);
      if (stored.length > 1) repeatedRows(await asMended(pass, stored)).forEach(report);
    }
  };
  const inputs = given.flatMap(({ stored }) => stored ?? []);
  const changes = new Set(given.map(({ source }) => source)).size < given.length ? changesIn(pass) : [];
  return [{ id: 'delivery', preparatory: true, inputs, settings: [findings, tables, ...changes], act }];
}

/** A row that is set aside may come again in another file, and then counts only once. */
async function asMended(pass: Pass, given: Given[]): Promise<TypedTable[]> {
  const landing = await landingIn(pass.artifactStore, pass);
  const typed = await Promise.all(given.map((table) => peek(pass, table)));
  return typed.map((each, at) => ({
    ...each,
    table: mended(each.table, landing.tables[dirname(given[at]!.stored!.name)]),
  }));
}

/** Every stage of a run comes through here, so a table is loaded only if it is new or has to stand for one that went. */
async function sampled(pass: Pass, given: Given[], marks: GivenTable[]) {
  const present = new Set(given.map(bytesOf));
  const changed = new Set(
    marks.filter((mark) => mark.sample && !present.has(bytesOf(mark))).map(({ source }) => source),
  );
  const samples = new Map(marks.map(({ sample }) => [sample?.of, sample]));
  const tables = bare(given);
  const contents: Contents = new Map();
  for (const [at, table] of tables.entries()) {
    const { stored, source } = given[at]!;
    const { type, columns } = sourceNamed(pass, source) ?? {};
    if (!stored || type !== 'table') continue;
    const of = sha256(JSON.stringify([stored.sha256, columns!.map(({ name, type }) => [name, type])])).slice(0, 16);
    const typed = changed.has(source) || !samples.has(of) ? await peek(pass, given[at]!) : undefined;
    table.sample = samples.get(of) ?? sampleOf(typed!, of);
    if (changed.has(source)) contents.set(table, comparable(typed!));
  }
  return { tables, contents };
}

const sourceNamed = ({ contract }: Pass, name?: string) => contract.sources.find((source) => source.name === name);

/** While an optional source has no table, a sheet that nothing reads may be meant for it. */
function strandedSheets(pass: Pass): Finding[] {
  const wanted = placedIn(pass).absent.filter(({ type, required }) => type === 'table' && !required);
  if (wanted.length === 0) return [];
  const known = new Set(pass.contract.sources.flatMap((each) => (each.type === 'table' ? each.ignore.map(fold) : [])));
  const names = wanted.map(({ name }) => name).join(' or ');
  return [...groupBy(readingsIn(pass), ({ file }) => file)].flatMap(([file, readings]) => {
    const left = readings.flatMap(({ summary }) => summary?.unread_sheets ?? []);
    return (file.sheets ?? [])
      .filter((sheet) => left.some(({ name, isTable, isSettled }) => name === sheet && isTable && !isSettled))
      .filter((sheet) => !known.has(fold(sheet)) && !readings.some((each) => each.sheet === sheet))
      .map((sheet): Finding => {
        const message = `The sheet "${sheet}" is not read, and ${names} has no table. If it is meant for that, name it so; otherwise hide or remove it`;
        return { stage: 'parsed', rule: 'delivery.unread-sheet', severity: 'warning', message, file: file.name, sheet };
      });
  });
}

/** The tables stay in memory for the transformers, if they are there. */
async function peek(pass: Pass, { stored, source }: Given): Promise<TypedTable> {
  const held = pass.inMemory.get(stored!.name) as Table | undefined;
  const table = held ?? loadTable(await openArtifact(pass.artifactStore, stored!));
  return { table, known: sourceNamed(pass, source)!.columns };
}
