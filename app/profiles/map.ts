// Checks a person's choices, and stores them for the `map` command to name, since they hold delivered content.
import { isDeepStrictEqual } from 'node:util';
import type { FileChange } from '../../domain/command/command.ts';
import type { ReadOptions } from '../../domain/files/files.ts';
import { checkedLayout, subjectOf, tableFor } from '../../domain/profile/check-choice.ts';
import { badChoice, type Choices, hasSettings, offered, type TableChoice } from '../../domain/profile/choice.ts';
import type { TableMapping } from '../../domain/profile/mapping-view.ts';
import { codeKey, merged } from '../../domain/profile/merge.ts';
import type { Code, Layout, Mapping, Profile } from '../../domain/profile/profile.ts';
import { tableName } from '../../domain/run/account.ts';
import { termsOf } from '../../domain/run/stage-work.ts';
import type { ContractOutline } from '../../engines/contract/model/index.ts';
import { loadMappings } from '../../storage/profiles/index.ts';
import { sessionArtifacts } from '../../storage/sessions/artifacts.ts';
import { outlineOf } from '../contracts/outline.ts';
import { readOptionsIn } from '../sessions/store-uploads.ts';
import { takenBack } from './take-back.ts';
import { type MappedSession, type Mapper, openMapper, type ProfileDependencies } from './view.ts';

type MapCommand = Extract<FileChange, { action: 'map' }>;

interface Chosen {
  choice: TableChoice;
  before: TableMapping;
  after: TableMapping;
  layout: Layout;
}

export async function storeMapping(
  dependencies: ProfileDependencies,
  session: MappedSession,
  choices: Choices,
  actor: string,
): Promise<MapCommand> {
  const { store, pool } = dependencies;
  const mapper = await openMapper(dependencies, choices.reset ? { ...session, mappings: [] } : session);
  const contract = await outlineOf(pool.run, mapper.contract);
  const tables = await mapper.tables();
  const chosen: Chosen[] = [];
  for (const choice of choices.tables) chosen.push(await choose(mapper, contract, tableFor(tables, choice), choice));

  const asChosen = tables.map((table) => chosen.findLast(({ before }) => before === table)?.after ?? table);
  const codes = await deliveredCodes(dependencies, contract, choices, asChosen);
  const layouts = chosen.filter(
    ({ choice, layout }) => layout.columns.length > 0 || hasSettings(choice) || choice.source,
  );
  const earlier = await loadMappings(store, session);
  const { kept, overruled } = takenBack(earlier, mapper.profile, contract, choices, chosen);
  const fresh = { layouts: layouts.map(({ layout }) => layout), codes: [...overruled, ...codes] };
  const isEmpty = fresh.layouts.length + fresh.codes.length === 0;
  if (isEmpty && !kept) throw badChoice('Nothing is chosen. Give a column, a code, a setting or a source.');

  const mappings: Mapping[] = [
    ...(kept ?? []),
    ...(isEmpty ? [] : [{ ...fresh, actor, at: new Date().toISOString() }]),
  ];
  const assign = tables.flatMap((table) => assignmentFor(session, table, chosen));
  const [was, is] = [earlier, [...(kept ? [] : earlier), ...mappings]].map((some) =>
    choicesIn([mapper.profile, ...some]),
  );
  if (session.rejection && assign.length === 0 && isDeepStrictEqual(was, is)) {
    throw badChoice('This is the mapping that the delivery was rejected with. Change it, or the files.');
  }
  const blobs = [];
  for (const mapping of mappings) {
    const { sha256, bytes } = await sessionArtifacts(store, session.id).put('mapping.json', JSON.stringify(mapping));
    blobs.push({ sha256, bytes });
  }
  return { action: 'map', mappings: blobs, drops: kept && session.mappings?.map(({ sha256 }) => sha256), assign };
}

async function choose(
  mapper: Mapper,
  contract: ContractOutline,
  before: TableMapping,
  choice: TableChoice,
): Promise<Chosen> {
  const { options, header_rows, short_rows } = choice;
  const name = tableName(before);
  const sources = contract.sources.filter(({ type }) => type === 'table').map((each) => each.name);
  const source = choice.source ?? (before.placed || sources.length === 1 ? (before.source ?? sources[0]) : undefined);
  if (source === undefined) throw badChoice(`${name} fits no source. Say which it feeds: ${offered(sources)}.`);
  if (!sources.includes(source))
    throw badChoice(`There is no source ${source} for tables. Choose from ${offered(sources)}.`);
  readOptionsIn(options ?? {});

  // The header that columns are chosen from is the one that the new settings give.
  const settings = { table: before.id, source, options, header_rows, short_rows };
  const read =
    hasSettings(settings) || source !== before.source ? await mapper.preview({ ...settings, only: [] }) : before;
  if (read.problem !== undefined) throw badChoice(`${name} cannot be read this way. ${read.problem}`);
  const layout = checkedLayout(subjectOf(read), choice);
  const { header: _header, ...draft } = layout;
  const after = await mapper.preview({ ...draft, table: before.id });
  if (after.problem !== undefined) throw badChoice(`${name} cannot be read this way. ${after.problem}`);
  return { choice, before, after, layout };
}

/** A value that no table holds is a slip, unless a document may hold it or the view lists only the commonest. */
async function deliveredCodes(
  { pool }: ProfileDependencies,
  contract: ContractOutline,
  choices: Choices,
  tables: TableMapping[],
): Promise<Code[]> {
  if (choices.codes.length === 0) return [];
  const lists = tables.flatMap(({ columns }) => columns.flatMap(({ codes }) => codes ?? []));
  const delivered = new Set(
    lists.flatMap((list) => [...list.unknown, ...list.replaced].map(({ value }) => codeKey({ ...list, value }))),
  );
  const codes = await pool.run('checkCodes', {
    contract: termsOf(contract),
    codes: choices.codes,
    delivered: [...delivered],
  });
  if (contract.sources.some(({ type }) => type === 'document')) return codes;
  for (const { entity, field, value } of codes.filter((code) => !delivered.has(codeKey(code)))) {
    const own = lists.filter((list) => list.entity === entity && list.field === field);
    if (own.length === 0 || own.some(({ unknown, unknown_count }) => unknown_count > unknown.length)) continue;
    const unknown = offered(own.flatMap((list) => list.unknown.map((each) => each.value)));
    throw badChoice(`No file has "${value}" for ${field}. The values that are not on its list are: ${unknown}.`);
  }
  return codes;
}

/**
 * A file goes to the source that it is mapped to, and loses the settings of its upload that would overrule the mapping.
 * So does one with the same header that has no source.
 */
function assignmentFor(
  { files }: MappedSession,
  table: TableMapping,
  chosen: Chosen[],
): NonNullable<MapCommand['assign']> {
  const isAlike = ({ before }: Chosen) =>
    !table.placed && table.header.some(Boolean) && isDeepStrictEqual(before.header, table.header);
  const { layout } = chosen.findLast(({ before }) => before === table) ?? chosen.find(isAlike) ?? {};
  if (!layout) return [];
  const { name, options: given = {} } = files.find((file) => file.name === table.file)!;
  const source = table.placed && table.source === layout.source ? undefined : layout.source;
  const kept = Object.entries(given).filter(
    ([key, value]) => (layout.options?.[key as keyof ReadOptions] ?? value) === value,
  );
  const options = kept.length < Object.keys(given).length ? Object.fromEntries(kept) : undefined;
  return source || options ? [{ name, source, options }] : [];
}

/** What profiles and mappings come to, in any order and without looks. */
function choicesIn(profiles: Profile[]) {
  const { layouts, codes } = merged(profiles);
  const columnsOf = ({ columns }: Layout) =>
    new Set(columns.map(({ column, header, position }) => [column, header, position]));
  const defined = (some: object) => JSON.parse(JSON.stringify(some));
  return new Set([
    ...layouts.map((each) => ({ options: {}, skip: [], ...defined(each), columns: columnsOf(each) })),
    ...codes,
  ]);
}
