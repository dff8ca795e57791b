import { mend } from '../../../app/mending/mend.ts';
import { seenRun } from '../../../app/mending/seen-run.ts';
import { withLapses } from '../../../app/mending/standing.ts';
import { totalBytes } from '../../../domain/files/files.ts';
import { MENDING_KINDS, type MendingsPage } from '../../../domain/mending/view.ts';
import { loadSaves, waiversIn } from '../../../engines/pipeline/steps/index.ts';
import { routes } from '../../../protocol/index.ts';
import { sessionArtifacts } from '../../../storage/sessions/artifacts.ts';
import { listWaivers, setWithdrawn } from '../../../storage/waivers/index.ts';
import { actorOf, isOwnSupplier, mayCall, mayUse, senderOf, supplierFor } from '../caller.ts';
import type { Call, CallOf, Handlers } from '../context.ts';
import { scratchDownload } from '../download.ts';
import { found, refused } from '../problem.ts';
import { firstAnswer, reply } from './commands.ts';
import { packageOf } from './package.ts';

const NO_MENDINGS = {
  total: 0,
  counts: Object.fromEntries([...MENDING_KINDS, 'lapsed'].map((kind) => [kind, 0])) as MendingsPage['counts'],
  mendings: [],
};

async function openSession(call: Call) {
  const session = await call.session();
  if (!session.actions.mend.allowed) throw refused(session.actions.mend);
  return session;
}

/** The ids that the first command of this id has made. */
async function madeBy({ api, input, session: read }: CallOf<'mend'>): Promise<string[]> {
  const { id, mendings = [] } = await read();
  const saves = await loadSaves(sessionArtifacts(api.store, id), mendings);
  return saves.flatMap((save) => (save.command === input.id ? save.mendings.map((each) => each.id) : []));
}

export const mendingHandlers = {
  async mend(call) {
    const first = await firstAnswer(call, 'mend');
    if (first) return { ...first, mendings: await madeBy(call) };
    const { api, caller, input, signal } = call;
    const { session: _session, actor, undo, edits, replacements, set_aside, waivers, ...rest } = input;
    const { answer, ids } = await mend(api, await openSession(call), {
      ...{ ...rest, ...senderOf(caller, actor), signal },
      request: { undo, edits, replacements, set_aside, waivers },
      mayWaive: mayCall(caller, routes.withdrawWaiver),
    });
    return { ...(await reply(call, answer)), mendings: ids };
  },

  async previewSetAside(call) {
    const { api, input, signal } = call;
    const session = await openSession(call);
    const { seen_run, set_aside } = input;
    const needsFindings = set_aside.some(({ rows }) => !rows);
    const { manifest, bytes } = await seenRun(api, session, { seen_run, signal, needsFindings });
    const { id, files, mendings = [] } = session;
    return api.pool.run('previewSetAside', { session: id, manifest, files, mendings, set_aside }, { signal, bytes });
  },

  async listMendings(call) {
    const { run, kind, status, offset, limit } = call.input;
    const { session, blob, manifest } = await packageOf(call);
    // Every sign-off asks, and most sessions have none.
    const hasAny = session.mendings !== undefined || session.corrections.length + waiversIn(manifest).length > 0;
    if (!blob || !hasAny) return { ...NO_MENDINGS, offset };
    const own = run === undefined && { mendings: session.mendings ?? [], corrections: session.corrections };
    const job = { session: session.id, manifest: blob, kind, status, offset, limit, ...own };
    return call.api.pool.run('listMendings', job, { signal: call.signal });
  },

  async downloadSetAside(call) {
    const { session, blob } = await packageOf(call);
    const job = { session: session.id, manifest: found(blob ?? undefined, 'run with results yet') };
    const bytes = totalBytes(session.files);
    const path = await call.api.pool.run('setAsideWorkbook', job, { signal: call.signal, bytes });
    return scratchDownload(`${session.id}-set-aside.xlsx`, path);
  },

  async listWaivers({ api, caller, input }) {
    const own = supplierFor(caller, routes.listWaivers);
    if (own !== undefined && !isOwnSupplier(caller, input.supplier ?? own)) return { waivers: [] };
    const waivers = await listWaivers(api.db, { contract: input.contract, supplier: own ?? input.supplier });
    return {
      waivers: await withLapses(
        api,
        waivers.filter(({ contract }) => mayUse(caller, contract)),
      ),
    };
  },

  async withdrawWaiver({ api, caller, input }) {
    const waivers = await listWaivers(api.db, { id: input.waiver });
    const waiver = found(
      waivers.find(({ contract }) => mayUse(caller, contract)),
      `standing waiver ${input.waiver}`,
    );
    await setWithdrawn(api.db, [waiver.id], { actor: actorOf(caller, input.actor), at: new Date().toISOString() });
    return (await withLapses(api, [waiver]))[0]!;
  },
} satisfies Partial<Handlers>;
