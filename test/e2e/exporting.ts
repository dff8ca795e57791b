import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratch } from '../support/scratch.ts';

/** Confirms, approves and exports, and gives the session once its targets have answered. */
export async function signOff(api, { id: session, digest }) {
  for (const action of ['confirm', 'approve', 'export']) await api[action]({ session, digest });
  return api.getSession({ session, wait: 60 });
}

/** A dispatch file with the folder target `out`, which is `outbox`, and any other targets. */
export function dispatchTo(targets = {}, notifications = undefined) {
  const folder = scratch();
  const [outbox, file] = [join(folder, 'outbox'), join(folder, 'dispatch.yaml')];
  mkdirSync(outbox);
  writeFileSync(
    file,
    JSON.stringify({ targets: { out: { type: 'folder', path: outbox }, ...targets }, notifications }),
  );
  return { outbox, env: { WAYBILL_DISPATCH_FILE: file } };
}

/** A contract's files, with targets added to it. */
export const withTargets = (files, ...targets) =>
  files.map(({ name, content }) => ({
    name,
    content: name === 'contract.yaml' ? new Blob([content, `\ndispatch: [${targets}]\n`]) : content,
  }));
