import { type PassThrough, Readable } from 'node:stream';
import { type ByteSource, chunksOf } from '../../base/bytes/index.ts';

/** An export as a ZIP archive, made as it is read. A reader that gives up must destroy the stream. */
export async function archiveOf(files: { name: string; content: ByteSource }[], exportedAt: string): Promise<Readable> {
  const { default: yazl } = await import('yazl');
  const zip = new yazl.ZipFile();
  const archive = zip.outputStream as PassThrough;
  const fail = (error: Error) => archive.destroy(error);
  let reading: Readable | undefined;
  archive.on('close', () => reading?.destroy());
  const options = { mtime: new Date(exportedAt), mode: 0o100644, compressionLevel: 1 };
  for (const { name, content } of files) {
    zip.addReadStreamLazy(name, options, (take) => {
      if (archive.destroyed) return;
      reading = Readable.from(chunksOf(content), { objectMode: false }).on('error', fail);
      take(null, reading);
    });
  }
  zip.on('error', fail).end();
  return archive;
}
