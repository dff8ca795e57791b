import { useEffect, useRef, useState } from 'react';
import type { CallOptions, Fetch } from '../../protocol/index.ts';
import { watched } from './client.ts';

export interface Sent {
  loaded: number;
  total: number;
}

/** Only XMLHttpRequest tells how much of a body has gone. */
const reporting =
  (onProgress: (sent: Sent) => void): Fetch =>
  (url, { method, headers, body, signal }) =>
    new Promise((resolve, reject) => {
      const request = new XMLHttpRequest();
      request.open(method!, url);
      for (const [name, value] of new Headers(headers)) request.setRequestHeader(name, value);
      request.upload.onprogress = ({ loaded, total }) => onProgress({ loaded, total });
      request.onerror = request.onabort = () => reject(new Error('The upload was interrupted.'));
      request.onload = () => {
        const { status, statusText, responseText } = request;
        const type = request.getResponseHeader('content-type') ?? '';
        resolve(new Response(responseText, { status, statusText, headers: { 'content-type': type } }));
      };
      signal?.addEventListener('abort', () => request.abort());
      request.send(body as FormData);
    });

/** A browser refuses to send a file that has been saved again since it was chosen, and calls that a network error. */
async function checkReadable(file: File) {
  await file
    .slice(0, 1)
    .arrayBuffer()
    .catch((cause) => {
      throw new Error(`${file.name} has changed or moved since it was chosen. Choose it again.`, { cause });
    });
}

/** `begin` gives the options of a call that reports its progress in `sent`, and that ends when the view is left. */
export function useUpload() {
  const [sent, setSent] = useState<Sent>();
  const going = useRef<AbortController>(undefined);
  useEffect(() => () => going.current?.abort(), []);
  async function begin(files: File[]): Promise<CallOptions> {
    setSent(undefined);
    await Promise.all(files.map(checkReadable));
    going.current = new AbortController();
    return { fetch: watched(reporting(setSent)), signal: going.current.signal };
  }
  return { sent, begin };
}
