import { createReadStream } from 'node:fs';
import type { PassThrough } from 'node:stream';
import { ZipFile } from 'yazl';
import type { Target } from '../../engines/export/index.ts';
import { openBucket } from '../store/bucket.ts';
import type { S3TargetConfig } from './config.ts';

/** S3 makes one object appear at once, but never several, so the export goes as one ZIP archive. */
export function s3Target({ access_key_id, secret_access_key, ...place }: S3TargetConfig): Target {
  const credentials = access_key_id ? { accessKeyId: access_key_id, secretAccessKey: secret_access_key! } : undefined;
  const bucket = openBucket({ ...place, credentials });
  return async ({ session, event, files }, signal) => {
    const zip = new ZipFile();
    const body = zip.outputStream as PassThrough;
    zip.on('error', (error) => body.destroy(error));
    const options = { mtime: new Date(event.time), mode: 0o100644, compressionLevel: 1 };
    for (const { name, path } of files) {
      zip.addReadStreamLazy(name, options, (give) => {
        const file = createReadStream(path).on('error', (error) => body.destroy(error));
        // An upload that fails stops reading, which would leave this file open.
        const close = () => file.destroy();
        body.once('close', close);
        give(
          null,
          file.on('close', () => body.off('close', close)),
        );
      });
    }
    zip.end();
    await bucket.uploadStream(`${session}.zip`, body, signal);
    return { ok: true, receipt: bucket.url(`${session}.zip`) };
  };
}
