import type { ContractRef } from '../../../../domain/run/stage-work.ts';
import type { JobContext } from '../../../base/job/index.ts';
import type { Dependencies } from '../dependencies.ts';
import type { CatalogEditJob } from './catalog-edit.ts';
import type { CatalogPageJob, KnownKeysJob } from './catalog-page.ts';
import type { DraftCheckJob, DraftTrialJob, ProposalJob, SentFile } from './drafts.ts';
import type { HistoryJob, LikelyBaseJob } from './history.ts';

const drafts = () => import('./drafts.ts');
const history = () => import('./history.ts');
const versions = () => import('./versions.ts');
const pages = () => import('./catalog-page.ts');

export const authoringJobs = (dependencies: Dependencies) => ({
  loadDraft: async (files: SentFile[]) => (await versions()).loadDraft(files),
  packDraft: async (files: SentFile[]) => (await versions()).packDraft(dependencies, files),
  contractOutline: async (ref: ContractRef) => (await versions()).contractOutline(dependencies, ref),
  contractDescription: async (ref: ContractRef) => (await versions()).contractDescription(dependencies, ref),
  contractTemplate: async (ref: ContractRef) => (await versions()).contractTemplate(dependencies, ref),
  proposeContract: async (input: ProposalJob) => (await drafts()).proposeContract(input),
  checkDraft: async (input: DraftCheckJob, context: JobContext) =>
    (await drafts()).checkDraft(dependencies, input, context),
  tryDraft: async (input: DraftTrialJob, context: JobContext) =>
    (await drafts()).tryDraft(dependencies, input, context),
  likelyBase: async (input: LikelyBaseJob) => (await history()).likelyBase(dependencies, input),
  versionChanges: async (input: HistoryJob) => (await history()).versionChanges(dependencies, input),
  catalogPage: async (input: CatalogPageJob) => (await pages()).catalogPage(dependencies, input),
  knownKeys: async (input: KnownKeysJob) => (await pages()).knownKeys(dependencies, input),
  editCatalog: async (input: CatalogEditJob) => (await import('./catalog-edit.ts')).editCatalog(dependencies, input),
});
