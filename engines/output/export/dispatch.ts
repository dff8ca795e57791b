import type { Readable } from 'node:stream';
import { hasCode } from '../../../domain/errors.ts';
import type { Attempt, Notification } from '../../../domain/export/export-work.ts';
import type { BlobRef } from '../../../domain/files/files.ts';
import type { LateNotice } from '../../../domain/programme/late.ts';
import { chunksOf } from '../../base/bytes/index.ts';
import type { SessionStorage } from '../../pipeline/package/index.ts';
import { type Artifact, loadManifest, readBlob, type TaskRecord } from '../../pipeline/package/index.ts';
import { archiveOf } from './archive.ts';
import { type CloudEvent, cloudEvent, type ExportEvent, eventId } from './event.ts';
import { intactFiles } from './intact.ts';
import { EXPORT_FOLDER, exportedFiles, FILES } from './layout.ts';

/** An export on its way out. Its files have just been checked against their hashes. */
export interface Parcel {
  session: string;
  contract: string;
  event: CloudEvent;
  files: (Artifact & { chunks(): AsyncIterable<Uint8Array> })[];
  archive(): Promise<Readable>;
}

/** One try, which is harmless to repeat. What it throws counts as a failure that may pass. */
export type Target = (parcel: Parcel, signal?: AbortSignal) => Promise<Attempt>;

export type Webhook = (event: CloudEvent, signal?: AbortSignal) => Promise<Attempt>;

export interface Outlets {
  targets: Map<string, Target>;
  notifications?: Webhook;
  /** The console's address for a session, if the operator has said where the console is. */
  linkTo?(session: string): string;
  boardLink?(contract: string): string;
}

interface Exported {
  session: string;
  manifest: BlobRef;
}

const MESSAGE_LENGTH = 500;

export async function deliver(
  storage: SessionStorage,
  { targets }: Outlets,
  { target: name, ...exported }: Exported & { target: string },
  signal?: AbortSignal,
): Promise<Attempt> {
  const target = targets.get(name);
  if (!target) {
    return { ok: false, final: true, message: `No target is named ${name}. Add it to the worker's dispatch file.` };
  }
  return attempt(async () => target(await parcelOf(storage, exported), signal), signal);
}

async function parcelOf(storage: SessionStorage, { session, manifest }: Exported): Promise<Parcel> {
  const artifactStore = storage.artifactsOf(session);
  const files = await intactFiles(artifactStore, exportedFiles(await loadManifest(artifactStore, manifest)));
  const bytes = await readBlob(artifactStore, files.find(({ name }) => name === FILES.event)!, FILES.event);
  const data: ExportEvent = JSON.parse(bytes.toString());
  const event = cloudEvent(data.contract.name, {
    id: data.event_id,
    type: 'waybill.delivery.exported',
    subject: session,
    time: data.time,
    datacontenttype: 'application/ld+json',
    data,
  });
  return {
    session,
    contract: data.contract.name,
    event,
    files: files.map(({ content, ...file }) => ({ ...file, chunks: () => chunksOf(content) })),
    archive: () => archiveOf(files, data.time),
  };
}

export async function notify(outlets: Outlets, notification: Notification, signal?: AbortSignal): Promise<Attempt> {
  const { linkTo } = outlets;
  const { kind, session, contract, key, at, details } = notification;
  const event = cloudEvent(contract.name, {
    id: eventId(session, kind, key),
    type: `waybill.session.${kind}`,
    subject: session,
    time: at,
    datacontenttype: 'application/json',
    data: { ...details, session, contract: { name: contract.name, version: contract.version }, url: linkTo?.(session) },
  });
  return announce(outlets, event, signal);
}

export function notifyLate(outlets: Outlets, notice: LateNotice, signal?: AbortSignal): Promise<Attempt> {
  const { contract, supplier, period, due_at } = notice;
  const event = cloudEvent(contract.name, {
    id: eventId(contract.name, supplier.id, period, 'late', due_at),
    type: 'waybill.slot.late',
    subject: `${supplier.name}/${period}`,
    time: due_at,
    datacontenttype: 'application/json',
    data: { contract, supplier: supplier.name, period, due_at, url: outlets.boardLink?.(contract.name) },
  });
  return announce(outlets, event, signal);
}

const announce = async ({ notifications: send }: Outlets, event: CloudEvent, signal?: AbortSignal): Promise<Attempt> =>
  send ? attempt(() => send(event, signal), signal) : { ok: true, receipt: 'No receiver is configured' };

async function attempt(work: () => Promise<Attempt>, signal?: AbortSignal): Promise<Attempt> {
  try {
    return await work();
  } catch (error) {
    signal?.throwIfAborted();
    const { message, code } = error as NodeJS.ErrnoException;
    if (hasCode(error, 'package.damaged'))
      return { ok: false, final: true, message: `${message}, so nothing was sent` };
    // A connection that failed at each of a host's addresses has a code and no message.
    return { ok: false, final: false, message: (message || String(code)).slice(0, MESSAGE_LENGTH) };
  }
}

/** Records that every target has its receipt, by putting `event.jsonld` at the top of the package. */
export async function markDispatched(
  storage: SessionStorage,
  { session, manifest: exported }: Exported,
): Promise<BlobRef> {
  const artifactStore = storage.artifactsOf(session);
  const manifest = await loadManifest(artifactStore, exported);
  if (manifest.tasks.some(({ state }) => state === 'dispatched')) return exported;
  const event = exportedFiles(manifest).find(({ name }) => name === FILES.event)!;
  const task: TaskRecord = {
    id: 'dispatch',
    stage: 'exported',
    state: 'dispatched',
    fingerprint: exported.sha256,
    inputs: { [`${EXPORT_FOLDER}/${FILES.event}`]: event.sha256 },
    artifacts: [event],
    errors: 0,
    warnings: 0,
  };
  return artifactStore.saveManifest({ ...manifest, tasks: [...manifest.tasks, task] });
}
