import { runToFile } from '../../../app/json-file.ts';
import { keptComparison } from '../../../app/review/comparisons.ts';
import { totalBytes } from '../../../domain/files/files.ts';
import type { Finding } from '../../../domain/run/finding.ts';
import type { RunChanges } from '../../../domain/run/views.ts';
import { isComplete, newestRun, type Run } from '../../../domain/session/session.ts';
import * as browse from '../../../engines/output/browse/index.ts';
import { loadManifest } from '../../../engines/pipeline/package/index.ts';
import { sessionArtifacts } from '../../../storage/sessions/artifacts.ts';
import type { Call, Handlers } from '../context.ts';
import { scratchDownload } from '../download.ts';
import { found } from '../problem.ts';
import { getAccount } from './account.ts';
import { packageOf, runOf } from './package.ts';

type Package = Awaited<ReturnType<typeof packageOf>>;

const weightOf = async ({ session }: Call) => totalBytes((await session()).files);

const jobOn = <Asked>({ session, manifest }: Package, asked: Asked) => ({ session: session.id, manifest, asked });

/** A rejection is an error of the session and is in no package. While it stands, it leads the newest run's findings. */
function rejectionIn({ session, run }: Package, filter: browse.FindingFilter = {}): Finding[] {
  const { rejection, runs } = session;
  const { rule = 'rejected', severity = 'error' } = filter;
  const isNewest = run === newestRun(runs);
  if (!rejection || !isNewest || rule !== 'rejected' || severity !== 'error') return [];
  return [{ stage: 'checked', rule, severity, message: `Rejected by ${rejection.actor}: ${rejection.reason}` }];
}

const groupOf = (first: Finding) => {
  const { stage, rule, severity } = first;
  return { stage, rule, severity, count: 1, first, values: [] };
};

async function comparedRuns(call: Call<{ from?: number; to?: number }>) {
  const { api, input } = call;
  const session = await call.session();
  // Of a run that is going or was cancelled, the missing findings would only be unchecked.
  const ended = session.runs.filter(({ manifest, outcome }) => manifest && !['running', 'cancelled'].includes(outcome));
  const chosen = (number: number | undefined, before: number) => {
    if (number === undefined)
      return found(
        ended.findLast((run) => run.number < before),
        'pair of finished runs to compare',
      );
    return found(
      ended.find((run) => run === runOf(session, number)),
      `whole result of run ${number}`,
    );
  };
  const to = chosen(input.to, Infinity);
  const from = chosen(input.from, to.number);
  const runs = { session: session.id, before: from.manifest!, after: to.manifest! };
  const options = { signal: api.closing, bytes: await weightOf(call) };
  const comparison = await keptComparison<RunChanges>(runs, () => api.pool.run('compare', runs, options));
  return { from, to, comparison };
}

export const resultHandlers = {
  getAccount,

  async listFindingGroups(call) {
    const asked = await packageOf(call);
    const stored = await browse.findingGroups(asked.artifactStore, asked.manifest);
    return { groups: [...rejectionIn(asked).map(groupOf), ...stored] };
  },

  async listFindings(call) {
    const asked = await packageOf(call);
    const { offset, limit } = call.input;
    const rejection = rejectionIn(asked, call.input);
    const leading = rejection.slice(offset);
    const page = { ...call.input, offset: Math.max(offset - rejection.length, 0), limit: limit - leading.length };
    const { total, findings, rows } = await call.api.pool.run('findingsPage', jobOn(asked, page));
    return {
      total: rejection.length + total,
      offset,
      findings: [...leading, ...findings],
      rows: rows && { ...rows, cells: [...leading.map(() => null), ...rows.cells] },
    };
  },

  async findingsCsv(call) {
    const asked = await packageOf(call);
    const { rule, severity } = call.input;
    const leading = rejectionIn(asked, call.input);
    const input = { session: asked.session.id, manifest: asked.blob ?? undefined, rule, severity, leading };
    const path = await call.api.pool.run('findingsCsv', input, { signal: call.signal, bytes: await weightOf(call) });
    return scratchDownload(`${asked.session.id}-findings.csv`, path);
  },

  async feedbackWorkbook(call) {
    const { session, blob } = await packageOf(call);
    const input = { session: session.id, manifest: found(blob ?? undefined, 'run with results yet') };
    const path = await call.api.pool.run('feedback', input, { signal: call.signal, bytes: await weightOf(call) });
    return scratchDownload(`${session.id}-feedback.xlsx`, path);
  },

  async compareRuns(call) {
    const { from, to, comparison } = await comparedRuns(call);
    return { from: from.number, to: to.number, complete: isComplete(to), ...comparison.summary };
  },

  async listFindingChanges(call) {
    const { from, to, comparison } = await comparedRuns(call);
    const artifactStore = sessionArtifacts(call.api.store, (await call.session()).id);
    const manifestOf = ({ manifest }: Run) => loadManifest(artifactStore, manifest!);
    return browse.findingChangesPage(
      artifactStore,
      [await manifestOf(from), await manifestOf(to)],
      comparison,
      call.input,
    );
  },

  async listEntities(call) {
    const { artifactStore, manifest } = await packageOf(call);
    return { entities: await browse.entitySummaries(artifactStore, manifest) };
  },

  async listRecords(call) {
    const job = jobOn(await packageOf(call), call.input);
    return found(await runToFile(call.api.pool.run, 'recordsPage', job), `entity ${call.input.entity} in this run`);
  },

  async getNeighbourhood(call) {
    const job = jobOn(await packageOf(call), { node: call.input.node });
    return found(await call.api.pool.run('neighbourhood', job), 'such record in this run');
  },

  async listNeighbours(call) {
    const job = jobOn(await packageOf(call), call.input);
    return found(await call.api.pool.run('neighboursPage', job), 'such record or relation in this run');
  },

  listSources: async (call) => ({ sources: browse.parsedSources((await packageOf(call)).manifest) }),

  async getDocument(call) {
    const job = jobOn(await packageOf(call), call.input.folder);
    return found(await runToFile(call.api.pool.run, 'documentView', job), `document in ${call.input.folder}`);
  },
} satisfies Partial<Handlers>;
