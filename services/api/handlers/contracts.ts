import { type Draft, loadDraft, type PushTerms, pushDraft, type SentFile } from '../../../app/contracts/push.ts';
import { replicateVersion } from '../../../app/dataset/replicas.ts';
import { CONTRACT_FILE } from '../../../engines/contract/load/index.ts';
import * as registry from '../../../storage/contracts.ts';
import { actorOf, mayUse } from '../caller.ts';
import type { Call, Handlers } from '../context.ts';
import { scratchDownload } from '../download.ts';
import { forbidden, found, HttpProblem, invalid } from '../problem.ts';

export async function contractNamed({ api, caller }: Call, name: string, version?: string) {
  const newest = mayUse(caller, name) ? await registry.newestContract(api.store, name) : undefined;
  const entry = found(newest, `contract ${name}`);
  if (version === undefined) return { ...entry, newest: true };
  const versions = await registry.contractVersions(api.store, name);
  const asked = found(
    versions.find((each) => each.version === version),
    `version ${version} of ${name}`,
  );
  return { ...asked, newest: version === entry.version };
}

export async function uploadedContract({ api, caller, uploads }: Call, sent: SentFile[] = uploads): Promise<Draft> {
  if (!sent.some(({ name }) => name === CONTRACT_FILE))
    throw invalid(`One of the files must be named ${CONTRACT_FILE}.`);
  const draft = await loadDraft(api, sent);
  if (!mayUse(caller, draft.contract.name)) throw forbidden(`${draft.contract.name} is not one of your contracts.`);
  return draft;
}

/** Every way to a new version ends here. */
export async function push({ api, caller }: Call, draft: Draft, terms: PushTerms & { actor?: string }) {
  const targets = Object.keys(api.config.dispatch?.targets ?? {});
  const unknown = draft.contract.dispatch.find((target) => !targets.includes(target));
  if (unknown !== undefined) {
    const fix = targets.length > 0 ? `Its targets are ${targets.join(', ')}.` : 'Name it in WAYBILL_DISPATCH_FILE.';
    throw new HttpProblem(422, 'unknown-target', `This server has no dispatch target "${unknown}". ${fix}`);
  }
  const { entry, changed, refusal } = await pushDraft(api, draft, terms, actorOf(caller, terms.actor));
  if (refusal) throw new HttpProblem(409, refusal.code, refusal.reason);
  if (changed) await replicateVersion(api.db, api.config.dispatch, entry);
  // A new version can move deadlines.
  if (changed && entry.period) await api.sessions.watchDeadlines();
  return { contract: entry, changed, warnings: draft.warnings };
}

export const contractHandlers = {
  pushContract: async (call) => push(call, await uploadedContract(call), call.input),

  async listContracts({ api, caller }) {
    return { contracts: (await registry.listContracts(api.store)).filter(({ name }) => mayUse(caller, name)) };
  },

  async getContract(call) {
    const entry = await contractNamed(call, call.input.contract, call.input.version);
    return { ...entry, ...(await call.api.pool.run('contractDescription', entry)) };
  },

  async listVersions(call) {
    const { name } = await contractNamed(call, call.input.contract);
    return { versions: await registry.contractVersions(call.api.store, name) };
  },

  async contractTemplate(call) {
    const entry = await contractNamed(call, call.input.contract, call.input.version);
    return scratchDownload(`${entry.name}-template.xlsx`, await call.api.pool.run('contractTemplate', entry));
  },
} satisfies Partial<Handlers>;
