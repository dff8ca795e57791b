import { isClutter } from '../../../domain/files/clutter.ts';
import { type BlobRef, type DeliveredFile, totalBytes } from '../../../domain/files/files.ts';
import type { ByteSource } from '../../base/bytes/index.ts';
import { EncodingError } from '../../base/values/index.ts';
import { type Member, membersOf, ZipError } from '../../base/zip/index.ts';
import {
  describeWorkbook,
  expandedSize,
  gunzipped,
  headOf,
  LIMITS,
  pastLimit,
  type Refusal,
  refused,
  type Signature,
  signatureOf,
  Unreadable,
} from '../tables/index.ts';
import { labeller } from './names.ts';

type Bytes = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

/** Stores a member's bytes, and says where they can be read. */
export type Keep = (name: string, bytes: Bytes) => Promise<BlobRef & { content: ByteSource }>;

interface Enclosed extends Pick<Member, 'name' | 'bytes'> {
  chunks(): Bytes;
}

/** One upload. Its envelopes share the limits, however they nest. */
interface Upload {
  keep: Keep;
  label(name: string): string;
  files: number;
  bytes: number;
}

const CONTAINERS: Signature[] = ['zip', 'gzip', 'compound', 'biff', 'spreadsheet-ml', 'flat-ods'];
/** No source can read these, so they are named even where they fit none. */
const UNOPENED: Refusal[] = ['7z', 'rar', 'tar', 'compressed', 'tnef', 'password', 'numbers'];
const isUnopened = (kind: string): kind is Refusal => UNOPENED.some((each) => each === kind);
/** Any other page may be a document, whose headings must not send it to a table's source. */
const SAVED_BY_CALC = /<meta name="generator" content="LibreOffice.*<a name="table0">/is;

/** The name counts only where the bytes say nothing: for an e-mail, and for an archive that is damaged at its start. */
function kindOf(name: string, content: ByteSource): Signature | 'eml' | undefined {
  const head = headOf(content);
  const signature = signatureOf(head);
  if (CONTAINERS.includes(signature) || isUnopened(signature)) return signature;
  if (signature === 'html' && SAVED_BY_CALC.test(head.toString('latin1', 0, 4096))) return signature;
  return /\.eml$/i.test(name) ? 'eml' : /\.zip$/i.test(name) ? 'zip' : undefined;
}

/** If not, `unpack` gives the file as it is. */
export const needsOpening = (name: string, content: ByteSource) => kindOf(name, content) !== undefined;

/** The file itself, with its sheets if it is a workbook, followed by the files inside it if it is an envelope. */
export function unpack(file: DeliveredFile, content: ByteSource, keep: Keep): Promise<DeliveredFile[]> {
  return open(file, content, { keep, label: labeller(file.name), files: 0, bytes: 0 }, 0);
}

async function open(file: DeliveredFile, content: ByteSource, upload: Upload, depth: number): Promise<DeliveredFile[]> {
  try {
    const kind = kindOf(file.name, content);
    if (kind === undefined) return [file];
    if (kind === 'eml') return await openMail(file, content, upload, depth);
    if (kind === 'gzip') return await openGzip(file, content, upload, depth);
    const found = isUnopened(kind) ? kind : await describeWorkbook(content, kind, file.options?.encoding);
    if (typeof found !== 'string') return [{ ...file, ...found }];
    if (isUnopened(found)) throw refused(found);
    if (found === 'mail') return await openMail(file, content, upload, depth);
    return found === 'archive' ? await openZip(file, await membersOf(content), upload, depth) : [file];
  } catch (error) {
    // The source that reads it may know its encoding.
    if (error instanceof EncodingError) return [file];
    if (error instanceof Unreadable) return [{ ...file, problem: error.message }];
    if (error instanceof ZipError) return [{ ...file, problem: `The file ${error.message}. Save and send it again` }];
    throw error;
  }
}

async function openZip(file: DeliveredFile, members: Member[], upload: Upload, depth: number) {
  const wanted = members.filter(({ name }) => !isClutter(name));
  if (wanted.length === 0) return [{ ...file, problem: 'The archive holds no files' }];
  return openEnvelope({ ...file, envelope: 'archive' }, wanted, upload, depth);
}

async function openGzip(file: DeliveredFile, content: ByteSource, upload: Upload, depth: number) {
  const member = {
    name: file.name.replace(/\.(?:gz|gzip)$/i, ''),
    bytes: await expandedSize(content),
    chunks: () => gunzipped(content),
  };
  return openEnvelope({ ...file, envelope: 'archive' }, [member], upload, depth);
}

async function openMail(file: DeliveredFile, content: ByteSource, upload: Upload, depth: number) {
  if (file.bytes > LIMITS.mailBytes) throw pastLimit('The e-mail', LIMITS.mailBytes, 'bytes', 'Upload its attachments');
  const { attachmentsOf } = await import('../documents/index.ts');
  const found = await attachmentsOf(content).catch((error: Error) => {
    if ('syscall' in error) throw error;
    throw new Unreadable('file.unreadable', 'The e-mail is damaged or cut short. Save or send it again');
  });
  const attachments = found.map(({ name, bytes }) => ({
    name,
    bytes: bytes.length,
    chunks: () => [bytes],
  }));
  return attachments.length === 0 ? [file] : openEnvelope({ ...file, envelope: 'mail' }, attachments, upload, depth);
}

async function openEnvelope(envelope: DeliveredFile, members: Enclosed[], upload: Upload, depth: number) {
  admit(members, upload, depth);
  // A source that is given for an e-mail is meant for its text.
  const { options, source } = envelope;
  const inherited = { ...(options && { options }), ...(source && envelope.envelope === 'archive' && { source }) };
  const files = [envelope];
  for (const member of members) {
    const name = upload.label(member.name);
    const { content, sha256, bytes } = await upload.keep(name, member.chunks());
    files.push(...(await open({ name, sha256, bytes, from: envelope.name, ...inherited }, content, upload, depth + 1)));
  }
  return files;
}

/** Refuses by the sizes that an archive declares, before a byte is expanded. */
function admit(members: Enclosed[], upload: Upload, depth: number): void {
  const { envelopeDepth, filesPerDelivery, expandedBytes, fileBytes } = LIMITS;
  const fix = 'Split the delivery';
  upload.files += members.length;
  upload.bytes += totalBytes(members);
  if (depth >= envelopeDepth)
    throw pastLimit('The upload', envelopeDepth, 'archives inside one another', 'Unpack them');
  if (upload.files > filesPerDelivery) throw pastLimit('The upload', filesPerDelivery, 'files', fix);
  if (upload.bytes > expandedBytes) throw pastLimit('Expanded, the upload', expandedBytes, 'bytes', fix);
  if (members.some(({ bytes }) => bytes > fileBytes)) throw pastLimit('A file in the archive', fileBytes, 'bytes', fix);
}
