// Files go to and from the server as streams.
import { openAsBlob } from 'node:fs';
import { open, rm } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import type { Fetch, UploadFile } from '../../protocol/index.ts';
import type { GivenFile } from '../files.ts';
import { Failure } from '../output/failure.ts';
import { progressLine } from '../output/progress.ts';
import { plain, print, printJson } from '../output/text.ts';

const MB = 1e6;

/** Runs one request that uploads these files, and shows how far it is. */
export async function uploading<Result>(
  given: GivenFile[],
  send: (files: UploadFile[], options: { fetch: Fetch }) => Promise<Result>,
): Promise<Result> {
  const files = await Promise.all(given.map(opened));
  const total = Math.ceil(files.reduce((sum, { content }) => sum + content.size, 0) / MB);
  const progress = progressLine();
  const counting: Fetch = (url, init) => {
    const form = new Response(init.body);
    async function* chunks() {
      let sent = 0;
      for await (const chunk of bodyOf(form)) {
        sent += chunk.length;
        progress.show({ message: 'Uploading (MB)', done: Math.floor(sent / MB), total });
        yield chunk;
      }
      progress.show({ message: 'Storing the files' });
    }
    const headers = { ...init.headers, 'content-type': form.headers.get('content-type')! };
    // Node's fetch keeps no copy of a streamed body only if it has no window to show a prompt in.
    return fetch(url, { ...init, headers, body: chunks(), duplex: 'half', window: null } as unknown as RequestInit);
  };
  return send(files, { fetch: counting }).finally(progress.clear);
}

async function opened({ path, name, source }: GivenFile): Promise<UploadFile> {
  const file = await open(path).catch(({ code }) => {
    throw new Failure('usage', `${path} cannot be read (${code})`);
  });
  try {
    // A pipe has no size, so as a blob from disk it would be empty.
    const content = (await file.stat()).isFile() ? await openAsBlob(path) : new Blob([await file.readFile()]);
    return { name, source, content };
  } finally {
    await file.close();
  }
}

export const bodyOf = (response: Response) => response.body as unknown as AsyncIterable<Uint8Array>;

export interface SaveFlags {
  out?: string;
  json?: boolean;
}

/** Without `--out`, it takes the usual name and overwrites nothing: that file may hold someone's corrections. */
export async function save(download: Response, usualName: string, { out, json }: SaveFlags): Promise<string> {
  const path = out ?? usualName;
  const file = await open(path, out === undefined ? 'wx' : 'w').catch(async ({ code }) => {
    await download.body?.cancel();
    throw new Failure(
      'usage',
      code === 'EEXIST' ? `${path} exists. Choose a file with --out` : `${path} cannot be written (${code})`,
    );
  });
  const isFile = (await file.stat()).isFile();
  await pipeline(bodyOf(download), file.createWriteStream()).catch(async (error) => {
    if (isFile) await rm(path);
    throw error;
  });
  if (json) printJson({ path });
  else print(`Wrote ${plain(path)}`);
  return path;
}
