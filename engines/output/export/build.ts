import { CodedError } from '../../../domain/errors.ts';
import type { ExportInput, ExportResult } from '../../../domain/export/export-work.ts';
import { type Content, sha256 } from '../../base/hash/index.ts';
import type { Contract } from '../../contract/model/index.ts';
import {
  type ArtifactStore,
  artifactNamed,
  artifactsOf,
  loadManifest,
  type Manifest,
  type TaskRecord,
} from '../../pipeline/package/index.ts';
import { describePackage } from './descriptor.ts';
import { eventId, exportEvent } from './event.ts';
import { intactFiles } from './intact.ts';
import { CARRIED_OVER, EXPORT_FOLDER, EXPORT_TASK, FILES, GRAPHS } from './layout.ts';
import { publicPem, signText, sumsText } from './signature.ts';
import { writeTables } from './tables.ts';

const json = (value: unknown) => `${JSON.stringify(value, null, 2)}\n`;

/** Nothing here reads a clock or a random number, so a repeat writes the same bytes. */
export async function buildExport(
  artifactStore: ArtifactStore,
  contract: Contract,
  input: ExportInput,
  signingKey: string,
): Promise<ExportResult> {
  const manifest = await loadManifest(artifactStore, input.manifest);
  checkApproved(manifest, contract, input);
  await intactFiles(artifactStore, artifactsOf(manifest));

  const put = async (name: string, content: Content) => ({
    ...(await artifactStore.put(`${EXPORT_FOLDER}/${name}`, content, { forManifest: true })),
    name,
  });
  const { tables, records } = await writeTables(artifactStore, manifest, contract, put);
  // The store addresses by content, so these need a name and no copy.
  const carried = CARRIED_OVER.flatMap((name) => artifactNamed(manifest, name) ?? []);
  const summary = {
    event_id: eventId(input.session, input.manifest.sha256),
    omissions: omissionsOf(manifest, contract),
    records,
    warning_count: manifest.tasks.reduce((sum, task) => sum + task.warnings, 0),
  };
  // Each of these holds the hash of one before it. Hashed in memory, they can all wait for the disk together.
  const held = new Map<string, Buffer>();
  const hold = (name: string, content: string | Buffer) => {
    const bytes = Buffer.from(content);
    held.set(name, bytes);
    return { name, sha256: sha256(bytes), bytes: bytes.length };
  };
  const descriptor = hold(
    FILES.descriptor,
    json(describePackage({ input, contract, manifest, tables, carried, ...summary })),
  );
  const datapackage = { sha256: descriptor.sha256, bytes: descriptor.bytes };
  const files = [
    descriptor,
    ...tables.map(({ file }) => file),
    ...carried,
    { name: FILES.approved, sha256: input.manifest.sha256, bytes: input.manifest.bytes },
    hold(FILES.event, json(exportEvent(input, { ...summary, datapackage }))),
    hold(FILES.publicKey, publicPem(signingKey)),
  ];
  const sums = sumsText(files);
  files.push(hold(FILES.sums, sums), hold(FILES.signature, signText(sums, signingKey)));
  await Promise.all([...held].map(([name, bytes]) => put(name, [bytes])));

  const task: TaskRecord = {
    id: EXPORT_TASK,
    stage: 'exported',
    fingerprint: sha256(sums),
    inputs: Object.fromEntries(carried.map(({ name, sha256 }) => [name, sha256])),
    artifacts: files.map((file) => ({ ...file, name: `${EXPORT_FOLDER}/${file.name}` })),
    errors: 0,
    warnings: 0,
  };
  const exported = await artifactStore.saveManifest({ ...manifest, tasks: [...manifest.tasks, task] });
  return { ...summary, datapackage, manifest: exported };
}

/** The session has decided all this already. It is checked again here because a signature will vouch for it. */
function checkApproved(manifest: Manifest, contract: Contract, { signoffs, manifest: frozen }: ExportInput): void {
  const refuse = (why: string) => {
    throw new CodedError('export.refused', `Nothing was exported: ${why}`);
  };
  if (manifest.contract.version !== contract.version) refuse('the delivery was checked under another contract version');
  if (manifest.tasks.some(({ errors }) => errors > 0)) refuse('the delivery has errors');
  if (!GRAPHS.every((name) => artifactNamed(manifest, name))) refuse('the delivery has not been checked');
  for (const action of ['confirm', 'approve']) {
    if (!signoffs.some((signoff) => signoff.action === action)) refuse(`the sign-off "${action}" is missing`);
  }
  if (signoffs.some(({ digest }) => digest !== frozen.sha256)) refuse('a sign-off was given for other content');
}

function omissionsOf({ tasks }: Manifest, { sources }: Contract): string[] {
  const delivered = new Set(tasks.map(({ folder }) => folder?.split('/')[1]));
  return sources.filter(({ name }) => !delivered.has(name)).map(({ name }) => name);
}
