import type { ExportInput } from '../../domain/export-work.ts';
import type { Contract } from '../contract/index.ts';
import type { Artifact, Manifest } from '../package/index.ts';
import type { ExportSummary } from './event.ts';
import { FILES, PROFILE } from './layout.ts';
import type { ExportedTable } from './tables.ts';

const TURTLE = { format: 'ttl', mediatype: 'text/turtle' };

const KEPT: Record<string, object> = {
  'graph.ttl': { name: 'graph', description: 'The records as RDF.', ...TURTLE },
  'reasoned.ttl': { name: 'reasoned', description: 'The graph with what follows from it.', ...TURTLE },
  [FILES.approved]: {
    name: 'approved-manifest',
    description: 'The inputs and results that were signed off. Its SHA-256 is the digest.',
    format: 'json',
    mediatype: 'application/json',
  },
};

interface Contents extends Omit<ExportSummary, 'datapackage'> {
  input: ExportInput;
  contract: Contract;
  manifest: Manifest;
  tables: ExportedTable[];
  kept: Artifact[];
}

const located = ({ name, bytes, sha256 }: Artifact) => ({ path: name, bytes, hash: `sha256:${sha256}` });

export function describePackage({ input, contract, manifest, tables, kept, ...summary }: Contents) {
  const { supersedes } = input;
  return {
    $schema: PROFILE,
    name: contract.name.toLowerCase(),
    id: `urn:uuid:${summary.event_id}`,
    title: contract.title,
    created: input.signoffs.at(-1)!.at,
    session: input.session,
    supersedes: supersedes && { session: supersedes.session, event_id: supersedes.event_id },
    contract: { name: contract.name, version: contract.version },
    digest: input.manifest.sha256,
    signoffs: input.signoffs.map(({ action, actor, at, digest, comment, via }) => ({
      action,
      actor,
      at,
      digest,
      comment,
      via,
    })),
    omissions: summary.omissions,
    warning_count: summary.warning_count,
    sources: manifest.files.map(({ name, bytes, sha256 }) => ({ title: name, bytes, hash: `sha256:${sha256}` })),
    resources: [
      ...tables.map(({ name, file, properties }) => ({
        name,
        type: 'table',
        ...located(file),
        format: 'csv',
        mediatype: 'text/csv',
        encoding: 'utf-8',
        ...properties,
      })),
      ...kept.map((file) => ({ ...KEPT[file.name], ...located(file), encoding: 'utf-8' })),
    ],
  };
}
