import { groupBy } from '../../../domain/group-by.ts';
import type { Code } from '../../../domain/profile/profile.ts';
import type { EntityAccount } from '../../../domain/run/account.ts';
import type { Finding, Report, TransformerResult } from '../../../domain/run/finding.ts';
import { sharedInts, TextPool } from '../../base/compact/index.ts';
import type { JobContext } from '../../base/job/index.ts';
import type { Table } from '../../base/table/index.ts';
import type { Contract, Entity, Transformer } from '../../contract/model/index.ts';
import { namespaceOf, Terms } from '../../rdf/graph/index.ts';
import type { Dataset, Inputs, Part, Records } from '../records/index.ts';
import { withCodesReplaced } from './codes.ts';
import { filterRows } from './evaluate.ts';
import { writeTerms } from './field-terms.ts';
import { type Frame, inputsOf } from './frame.ts';
import { joiner, unmappedWarner } from './join.ts';
import { mappedCells, sourcesOf } from './mapping.ts';
import { type Batch, groupRepeatsOf, mintNodes, repeatsOf } from './nodes.ts';
import { emptyYields, fatesIn, type Intake, type TableUse, useOf } from './row-use.ts';
import { entityAccount } from './sums.ts';
import { unpivoted } from './unpivot.ts';

interface Output extends Batch, Intake {
  frame: Frame;
}

export interface Transformed {
  dataset: Dataset;
  transformers: Record<string, TransformerResult>;
  entities: EntityAccount[];
  /** One for each table that was given. */
  tables: TableUse[];
}

/**
 * Runs every transformer. `given` holds one table for each delivered file, documents included. `codes` are the
 * supplier's own. `onJoined` is told which rows have been joined to which, before any `where`.
 */
export async function transform(
  contract: Contract,
  given: Table[],
  report: Report,
  { limited }: Pick<JobContext, 'limited'>,
  codes: Code[] = [],
  onJoined?: (inputs: Inputs) => void,
): Promise<Transformed> {
  const pieces = given.map((table) => withCodesReplaced(contract, unpivoted(table), codes).tables);
  const bySource = groupBy(pieces.flat(), ({ source }) => source);
  const tablesOf = (source: string) => bySource.get(source) ?? [];
  const results = new Map<string, TransformerResult>();
  const note = ({ name }: Transformer, finding: Finding) => {
    results.set(name, finding.severity === 'error' || results.get(name) === 'errors' ? 'errors' : 'warnings');
    report(finding);
  };
  const outputs: Output[] = [];
  for (const transformer of contract.transformers) {
    const sources = [transformer.from, ...transformer.joins.map(({ source }) => source)];
    results.set(transformer.name, sources.flatMap(tablesOf).length === 0 ? 'skipped' : 'passed');
    const own: Report = (finding) => note(transformer, finding);
    const empty: Frame = { contract, transformer, count: 0, sides: [], report: own };
    await limited(`The transformer ${transformer.name}`, () => {
      const joins = transformer.joins.map((join) => joiner(empty, join, tablesOf(join.source)));
      const warnOfUnmapped = unmappedWarner(empty, sources.slice(1).flatMap(tablesOf));
      for (const table of tablesOf(transformer.from)) {
        warnOfUnmapped(table);
        const whole: Frame = { ...empty, count: table.rows.length, sides: [{ table }] };
        outputs.push(run(joins.reduce((frame, join) => join(frame), whole)));
      }
    });
  }
  if (onJoined) for (const { joined } of outputs) onJoined(inputsOf(joined));
  const fatesOf = fatesIn(outputs);
  const uses = given.map((table, at) => useOf(table, pieces[at]!, fatesOf));
  const useByPiece = new Map(pieces.flatMap((own, at) => own.map((piece) => [piece, uses[at]!])));
  for (const transformer of contract.transformers) {
    for (const finding of emptyYields(contract, transformer, outputs, useByPiece)) note(transformer, finding);
  }

  // Every record is named before any reference is, so that an entity's nodes are consecutive terms.
  const entries = outputs.reduce((sum, output) => sum + mostTerms(output), 0);
  const terms = new Terms(TextPool.shared(entries, likelyBytes(contract, outputs)));
  const named = contract.entities.map((entity) => {
    const own = outputs.filter(({ frame }) => frame.transformer.to === entity.name);
    return { entity, own, ...mintNodes(terms, namespaceOf(contract.base, entity.name), entity, own) };
  });
  const isOmitted = (source: string) => tablesOf(source).length === 0;
  const entities = named.map((each) => recordsOf(terms, contract, each, isOmitted));
  return {
    dataset: { terms, entities },
    transformers: Object.fromEntries(results),
    entities: contract.entities.map((entity, index) => entityAccount(terms, entity, entities[index]!)),
    tables: uses.map(({ rows: _, ...use }) => use),
  };
}

/** A term for each record and each distinct cell. Columns often share values, so the widest few are what counts. */
const mostTerms = ({ count, cells }: Output) =>
  cells
    .map(({ size }) => Math.min(size, count))
    .sort((one, other) => other - one)
    .slice(0, 4)
    .reduce((sum, size) => sum + size, count);

/** Room that is never written to costs no memory, so this is generous: each cell twice, and two IRIs for a record. */
function likelyBytes({ base }: Contract, outputs: Output[]): number {
  const pools = new Set(outputs.flatMap(({ cells }) => cells.flatMap(({ values }) => values ?? [])));
  const records = outputs.reduce((sum, { count }) => sum + count, 0);
  return 2 * [...pools].reduce((sum, { offsets, size }) => sum + offsets[size]!, records * (base.length + 16));
}

const entityOf = (contract: Contract, { to }: Transformer) => contract.entities.find(({ name }) => name === to)!;

function run(joined: Frame): Output {
  const { contract, transformer } = joined;
  const { frame, filtered } =
    transformer.where === undefined
      ? { frame: joined, filtered: new Int32Array() }
      : filterRows(joined, transformer.where);
  const cells = entityOf(contract, transformer).fields.map((field) => mappedCells(frame, field));
  return { joined, filtered, frame, count: frame.count, cells };
}

function recordsOf(
  terms: Terms,
  contract: Contract,
  { entity, own, nodes, repeats }: { entity: Entity; own: Output[] } & Pick<Records, 'nodes' | 'repeats'>,
  isOmitted: (source: string) => boolean,
): Records {
  const oneOfEach = [...new Map(own.map(({ frame }) => [frame.transformer, frame])).values()];
  const fields = entity.fields.map((field) => {
    const { name, property, references } = field;
    const omitted = oneOfEach.some((frame) => sourcesOf(frame, field).some(isOmitted));
    return { name, property, references, omitted, values: sharedInts(nodes.length) };
  });
  const parts: Part[] = [];
  let first = 0;
  for (const { frame, count, cells } of own) {
    entity.fields.forEach((field, index) => {
      writeTerms(terms, contract, entity, field, cells[index]!, fields[index]!.values.subarray(first));
    });
    const origins = entity.fields.flatMap(({ name }, index) =>
      cells[index]!.origin ? [[name, cells[index]!.origin]] : [],
    );
    parts.push({
      transformer: frame.transformer.name,
      first,
      count,
      inputs: inputsOf(frame),
      cells: Object.fromEntries(origins),
    });
    first += count;
  }
  const duplicates = entity.fields.flatMap(({ name, type, unique }, index) =>
    unique && String(entity.key) !== name ? repeatsOf(terms, nodes, fields[index]!, type) : [],
  );
  return {
    entity: entity.name,
    class: entity.class,
    key: entity.key,
    omitted: own.length === 0,
    nodes,
    fields,
    repeats: [
      ...repeats,
      ...duplicates,
      ...entity.unique.flatMap((group) => groupRepeatsOf(terms, nodes, entity, group, fields)),
    ],
    parts,
  };
}
