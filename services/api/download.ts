import { open, rm } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import type { Response } from 'express';

export interface Download {
  name: string;
  content: AsyncIterable<Uint8Array | string> | Iterable<Uint8Array | string>;
  /** Known for a file, so that a client can tell one that was cut short. */
  bytes?: number;
}

export async function fileDownload(name: string, path: string): Promise<Download> {
  const file = await open(path);
  return { name, bytes: (await file.stat()).size, content: file.createReadStream({ highWaterMark: 1 << 20 }) };
}

/** A file that was made for this one answer. It stays readable while it is open. */
export async function scratchDownload(name: string, path: string): Promise<Download> {
  const download = await fileDownload(name, path);
  await rm(path);
  return download;
}

export async function sendJsonFile(response: Response, path: string): Promise<void> {
  const { content, bytes } = await scratchDownload('', path);
  await pipeline(content, response.type('json').set('content-length', String(bytes)));
}

/** Always as an attachment: what a supplier sent must never run as a page of this origin. */
export async function sendDownload(response: Response, type: string, { name, content, bytes }: Download) {
  response.attachment(name.toWellFormed()).type(type).set('content-security-policy', "default-src 'none'; sandbox");
  if (bytes !== undefined) response.set('content-length', String(bytes));
  await pipeline(content, response);
}
