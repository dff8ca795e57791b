import {
  NEIGHBOURS_DRAWN,
  type Neighbourhood,
  type NeighboursPage,
  type NodeView,
  type Relation,
} from '../../../domain/run/views.ts';
import type { ByteSource } from '../../base/bytes/index.ts';
import { BlockFile, lowerBound } from '../../base/compact/index.ts';
import { type InferredMeta, type StoredRecords, TERMS_BLOCK } from '../../check/records/index.ts';
import { type ArtifactStore, artifactNamed, type Manifest, openArtifact } from '../../pipeline/package/index.ts';
import { keyIn, localName, NONE, RDF } from '../../rdf/graph/index.ts';
import { isIri, type Snapshot, textOf, withSnapshot } from './records.ts';

const SCAN_WINDOW = 1 << 18;

interface Paging {
  offset: number;
  limit: number;
}

const FIRST_FEW: Paging = { offset: 0, limit: NEIGHBOURS_DRAWN };

/** The edges of one property in one direction. Only those on the page have their far ends listed. */
interface Fan extends Omit<Relation, 'label'> {
  label?: string;
  ends: (number | string)[];
}

/** A record's edges. Undefined if no record has that IRI. */
export const neighbourhood = (artifactStore: ArtifactStore, manifest: Manifest, wanted: { node: string }) =>
  withFans(artifactStore, manifest, { ...wanted, ...FIRST_FEW }, (file, node, fans): Neighbourhood => {
    const edges = fans.flatMap((fan) => {
      const { count: _count, entity: _entity, ...edge } = relationOf(fan);
      return fan.ends.map((end) => ({ ...edge, node: viewOf(file, end) }));
    });
    const total = fans.reduce((sum, { count }) => sum + count, 0);
    return { centre: viewOf(file, node), edges, total, relations: fans.map(relationOf) };
  });

/** The far ends of one of the `relations` of a neighbourhood. Undefined if there is no such record or relation. */
export const neighboursPage = (
  artifactStore: ArtifactStore,
  manifest: Manifest,
  wanted: { node: string; relation: number } & Paging,
) =>
  withFans(artifactStore, manifest, wanted, (file, _node, fans): NeighboursPage | undefined => {
    const fan = fans[wanted.relation];
    return fan && { total: fan.count, offset: wanted.offset, nodes: fan.ends.map((end) => viewOf(file, end)) };
  });

const relationOf = ({ ends: _ends, label, ...fan }: Fan): Relation => ({
  ...fan,
  label: label ?? localName(fan.property),
});

async function withFans<Result>(
  artifactStore: ArtifactStore,
  manifest: Manifest,
  wanted: { node: string } & Paging,
  use: (file: Snapshot, node: number, fans: Fan[]) => Result,
): Promise<Result | undefined> {
  const artifact = artifactNamed(manifest, 'work/inferred.bin');
  const inferredFile = artifact && (await openArtifact(artifactStore, artifact));
  return withSnapshot(artifactStore, manifest, (file) => {
    const found = findByIri(file, wanted.node);
    const records = file.meta.entities.find(({ entity }) => entity === found?.entity);
    if (!found || !records) return undefined;
    const node = file.int(records.nodes, found.index);
    const fans = [
      ...statedFans(file, records, found.index, wanted),
      ...(inferredFile ? inferredFans(inferredFile, node, wanted) : []),
    ].filter(({ count }) => count > 0);
    return use(file, node, fans);
  });
}

function statedFans(file: Snapshot, records: StoredRecords, index: number, page: Paging): Fan[] {
  const node = file.int(records.nodes, index);
  const own = records.fields.flatMap(({ name, property, values }) => {
    const value = file.int(values, index);
    return value === NONE ? [] : [{ property, label: name, ends: [value] }];
  });
  const out = [{ property: `${RDF}type`, ends: [records.class] }, ...own];
  const incoming = file.meta.entities.flatMap(({ entity, fields, nodes }) =>
    fields
      .filter(({ references }) => references === records.entity)
      .map(({ name, property, values }) => ({
        entity,
        property,
        label: name,
        ...scan(file, values, node, nodes, page),
      })),
  );
  return [
    ...out.map(
      (fan): Fan => ({ ...fan, ends: fan.ends.slice(page.offset), count: 1, direction: 'out', inferred: false }),
    ),
    ...incoming.map((fan): Fan => ({ ...fan, direction: 'in', inferred: false })),
  ];
}

function inferredFans(content: ByteSource, node: number, page: Paging): Fan[] {
  return BlockFile.read(content, (file: BlockFile<InferredMeta>) =>
    file.meta.predicates.flatMap((predicate) => {
      const { texts } = file.meta;
      const fan = (direction: Fan['direction'], near: string, far: string): Fan => {
        const { count, ends } = scan(file, `${predicate}.${near}`, node, `${predicate}.${far}`, page);
        return {
          direction,
          property: texts[predicate]!,
          inferred: true,
          count,
          ends: ends.map((end) => texts[end] ?? end),
        };
      };
      return [fan('out', 'subjects', 'objects'), fan('in', 'objects', 'subjects')];
    }),
  );
}

/** Finds a term in one block, a window at a time, and gives what stands beside it in another. */
function scan(
  file: BlockFile<unknown>,
  block: string,
  term: number,
  beside: string,
  { offset, limit }: Paging,
): { count: number; ends: number[] } {
  const found = { count: 0, ends: [] as number[] };
  for (let start = 0; ; start += SCAN_WINDOW) {
    const window = file.ints(block, start, start + SCAN_WINDOW);
    for (let at = window.indexOf(term); at >= 0; at = window.indexOf(term, at + 1)) {
      if (++found.count > offset && found.ends.length < limit) found.ends.push(file.int(beside, start + at));
    }
    if (window.length < SCAN_WINDOW) return found;
  }
}

function findByTerm(file: Snapshot, term: number): { entity: string; index: number } | undefined {
  for (const { entity, nodes, count } of file.meta.entities) {
    const index = lowerBound(count, (position) => file.int(nodes, position), term);
    if (index < count && file.int(nodes, index) === term) return { entity, index };
  }
  return undefined;
}

/** Records are the first terms of a snapshot, so the search ends where they do. */
function findByIri(file: Snapshot, iri: string): { entity: string; index: number } | undefined {
  const records = file.meta.entities.reduce((sum, { count }) => sum + count, 0);
  const wanted = Buffer.from(iri);
  for (let first = 1; first <= records; first += SCAN_WINDOW / 4) {
    const offsets = file.ints(`${TERMS_BLOCK}.offsets`, first, Math.min(first + SCAN_WINDOW / 4, records + 1) + 1);
    const bytes = file.bytes(`${TERMS_BLOCK}.bytes`, offsets[0], offsets.at(-1));
    for (let at = bytes.indexOf(wanted); at >= 0 && at < bytes.length; at = bytes.indexOf(wanted, at + 1)) {
      const entry = lowerBound(offsets.length, (position) => offsets[position]!, offsets[0]! + at);
      if (offsets[entry] === offsets[0]! + at && offsets[entry + 1] === offsets[entry]! + wanted.length)
        return findByTerm(file, first + entry);
    }
  }
  return undefined;
}

function viewOf(file: Snapshot, term: number | string): NodeView {
  if (typeof term === 'string') return { value: term, kind: 'iri', label: localName(term) };
  const value = textOf(file, term);
  if (!isIri(file, term)) return { value, kind: 'literal', label: value };
  const record = findByTerm(file, term);
  return record
    ? { value, kind: 'record', label: keyIn(value), ...record }
    : { value, kind: 'iri', label: localName(value) };
}
