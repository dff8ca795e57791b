import * as browse from '../../../engines/browse/index.ts';
import type { Call, Handlers } from '../context.ts';
import { scratchDownload } from '../download.ts';
import { found } from '../problem.ts';
import { packageOf, runOf } from './package.ts';

const weightOf = async ({ session }: Call) => (await session()).files.reduce((sum, { bytes }) => sum + bytes, 0);

export const resultHandlers = {
  async listFindingGroups(call) {
    const { shelf, manifest } = await packageOf(call);
    return { groups: await browse.findingGroups(shelf, manifest) };
  },

  async listFindings(call) {
    const { shelf, manifest } = await packageOf(call);
    return browse.findingsPage(shelf, manifest, call.input);
  },

  async findingsCsv(call) {
    const { session, shelf, manifest } = await packageOf(call);
    const { findingsCsv } = await import('../../../engines/workbooks/index.ts');
    return {
      name: `${session.id}-findings.csv`,
      content: findingsCsv(browse.allFindings(shelf, manifest, call.input)),
    };
  },

  async feedbackWorkbook(call) {
    const { session, blob } = await packageOf(call);
    const input = { session: session.id, manifest: found(blob ?? undefined, 'run with results yet') };
    const path = await call.api.pool.run('feedback', input, { signal: call.signal, bytes: await weightOf(call) });
    return scratchDownload(`${session.id}-feedback.xlsx`, path);
  },

  async compareRuns(call) {
    const { api, input, signal } = call;
    const session = await call.session();
    // Of a run that is going or was cancelled, the missing findings would count as fixed.
    const ended = session.runs.filter(
      ({ manifest, outcome }) => manifest && !['running', 'cancelled'].includes(outcome),
    );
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
    const changes = await api.pool.run('compare', runs, { signal, bytes: await weightOf(call) });
    return { from: from.number, to: to.number, ...changes };
  },

  async listEntities(call) {
    const { shelf, manifest } = await packageOf(call);
    return { entities: await browse.entitySummaries(shelf, manifest) };
  },

  async listRecords(call) {
    const { shelf, manifest } = await packageOf(call);
    return found(await browse.recordsPage(shelf, manifest, call.input), `entity ${call.input.entity} in this run`);
  },

  async getNeighbourhood(call) {
    const { shelf, manifest } = await packageOf(call);
    return found(await browse.neighbourhood(shelf, manifest, { node: call.input.node }), 'such record in this run');
  },

  listSources: async (call) => ({ sources: browse.parsedSources((await packageOf(call)).manifest) }),

  async getDocument(call) {
    const { shelf, manifest } = await packageOf(call);
    return found(await browse.documentView(shelf, manifest, call.input.folder), `document in ${call.input.folder}`);
  },
} satisfies Partial<Handlers>;
