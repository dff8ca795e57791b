import { readBacktest, startBacktest } from '../backtests.ts';
import { actorOf, type Caller, mayUse, narrowed } from '../caller.ts';
import type { Handlers } from '../context.ts';
import { found, invalid } from '../problem.ts';
import { contractNamed, uploadedContract } from './contracts.ts';

const ifVisible = <Work>(caller: Caller, work: Work | undefined, contract?: string) =>
  contract !== undefined && mayUse(caller, contract) ? work : undefined;

export const triageHandlers = {
  async listCauses({ api, caller, input }) {
    const filter = narrowed(caller, input);
    return { causes: filter ? await api.sessions.causes(filter) : [] };
  },

  async startRerun(call) {
    const { actor, ...request } = call.input;
    await contractNamed(call, request.contract);
    call.response.status(202);
    return call.api.sessions.startRerun(request, actorOf(call.caller, actor));
  },

  async getRerun({ api, caller, input: { id } }) {
    const rerun = await api.sessions.rerunProgress(id);
    return found(ifVisible(caller, rerun, rerun?.contract), `rerun ${id}`);
  },

  async startBacktest(call) {
    if (call.input.ask_model && !call.api.config.model) throw invalid('ask_model: this API has no WAYBILL_MODEL.');
    const draft = await uploadedContract(call);
    await contractNamed(call, draft.contract.name);
    call.response.status(202);
    return startBacktest(call.api, draft, call.input);
  },

  async getBacktest({ api, caller, input: { id } }) {
    const backtest = await readBacktest(api, id);
    return found(ifVisible(caller, backtest, backtest?.contract.name), `back-test ${id}`);
  },
} satisfies Partial<Handlers>;
