export {
  ApiError,
  type CallOptions,
  type Client,
  createClient,
  type Fetch,
  type Input,
  type Output,
  type UploadFile,
} from './client.ts';
export {
  type Answer,
  API_PREFIX,
  FILE_PART,
  openApiFile,
  type Parsed,
  REDIRECT,
  type Route,
  VIEWER_HEADER,
} from './route.ts';
export type { Status } from './routes/access.ts';
export { type Operation, type Routes, routes } from './routes/index.ts';
export type { Backtest } from './routes/triage.ts';
export type { ContractDescription, ContractVersion } from './schemas/contract.ts';
export type { PersonJson, SupplierJson, TokenJson } from './schemas/people.ts';
export type { Problem } from './schemas/problem.ts';
export type { ProfileJson } from './schemas/profile.ts';
export type { DocumentJson } from './schemas/results.ts';
export type { CommandAnswer, SessionJson } from './schemas/session.ts';
