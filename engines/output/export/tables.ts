import pLimit from 'p-limit';
import { normalized } from '../../../domain/normalize.ts';
import type { Content } from '../../base/hash/index.ts';
import { loadSnapshot, type Records } from '../../check/records/index.ts';
import type { Contract } from '../../contract/model/index.ts';
import {
  type Artifact,
  type ArtifactStore,
  artifactNamed,
  artifactsOf,
  type Manifest,
  openArtifact,
  readBlob,
} from '../../pipeline/package/index.ts';
import { waivedIn } from '../../pipeline/steps/index.ts';
import { NONE } from '../../rdf/graph/index.ts';
import type { ParsedDocument } from '../../read/documents/index.ts';
import { allFindings } from '../browse/index.ts';
import { DIALECT, recordsCsv, rowsCsv } from './csv.ts';
import { FILES_AT_ONCE } from './layout.ts';
import { mendingTables } from './mendings.ts';
import { provenanceTable, reportSchema, warningsTable } from './reports.ts';
import { tableSchemas } from './table-schema.ts';

export interface ExportedTable {
  name: string;
  file: Artifact;
  /** What the descriptor says of it beside its name, place and hash. */
  properties: object;
}

/** The resources that every export may have. An entity of such a name gets a number. */
const RESERVED_NAMES = ['warnings', 'provenance', 'corrections', 'set-aside', 'waivers', 'graph', 'reasoned'];

export async function writeTables(
  artifactStore: ArtifactStore,
  manifest: Manifest,
  contract: Contract,
  put: (name: string, content: Content) => Promise<Artifact>,
): Promise<{ tables: ExportedTable[]; records: Record<string, number> }> {
  const dataset = loadSnapshot(await openArtifact(artifactStore, artifactNamed(manifest, 'graph.bin')!));
  const names = resourceNames(contract.entities.map(({ name }) => name));
  const waived = waivedIn(manifest).map(({ rule }) => rule);
  const schemas = tableSchemas(contract, dataset, (entity) => names.get(entity)!, waived);
  const planned: (Omit<ExportedTable, 'file'> & { path: string; content: Content })[] = [];
  for (const entity of contract.entities) {
    const name = names.get(entity.name)!;
    const stored = dataset.entities.find((each) => each.entity === entity.name)!;
    const fields = entity.fields.map((field) => stored.fields.find((each) => each.name === field.name)!);
    const records = { ...stored, fields };
    const properties = {
      title: entity.name,
      description: entity.description,
      rdfType: entity.class,
      records: records.nodes.length,
      omitted: records.omitted || undefined,
      // Without this, frictionless takes a record whose fields are all empty for a fault in the file.
      dialect: hasEmptyRecord(records) ? { ...DIALECT, skipBlankRows: true } : DIALECT,
      schema: schemas.get(entity.name),
    };
    planned.push({ name, properties, path: `data/${name}.csv`, content: recordsCsv(dataset.terms, records) });
  }

  const documents = await documentsOf(artifactStore, manifest, contract);
  const reports = [
    warningsTable(allFindings(artifactStore, manifest)),
    ...(documents.length > 0 ? [provenanceTable(documents, dataset)] : []),
    ...(await mendingTables(artifactStore, manifest, documents)),
  ];
  for (const report of reports) {
    const { name, description, columns, rows } = report;
    const properties = { description, dialect: DIALECT, schema: reportSchema(report) };
    planned.push({ name, properties, path: `${name}.csv`, content: rowsCsv(columns, rows) });
  }
  const tables = await pLimit(FILES_AT_ONCE).map(planned, async ({ path, content, ...table }) => ({
    ...table,
    file: await put(path, content),
  }));
  return { tables, records: Object.fromEntries(dataset.entities.map(({ entity, nodes }) => [entity, nodes.length])) };
}

const hasEmptyRecord = ({ nodes, fields }: Records) =>
  nodes.some((_node, record) => fields.every(({ values }) => values[record] === NONE));

/** A resource's name is lower-case ASCII, and unique. */
export function resourceNames(entities: string[]): Map<string, string> {
  const taken = new Set(RESERVED_NAMES);
  return new Map(
    entities.map((entity) => {
      const ascii = normalized(entity, 'NFKD')
        .toLowerCase()
        .replace(/[^\w-]/g, '');
      const stem = /^[a-z0-9]/.test(ascii) ? ascii : `entity${ascii}`;
      let name = stem;
      for (let number = 2; taken.has(name); number++) name = `${stem}-${number}`;
      taken.add(name);
      return [entity, name];
    }),
  );
}

async function documentsOf(
  artifactStore: ArtifactStore,
  manifest: Manifest,
  { sources }: Contract,
): Promise<ParsedDocument[]> {
  const folders = sources.filter(({ type }) => type === 'document').map(({ name }) => `sources/${name}/`);
  const documents: ParsedDocument[] = [];
  for (const artifact of artifactsOf(manifest)) {
    if (artifact.name.endsWith('/parsed.json') && folders.some((folder) => artifact.name.startsWith(folder))) {
      documents.push(JSON.parse(String(await readBlob(artifactStore, artifact, artifact.name))));
    }
  }
  return documents;
}
