export { LimitExceeded } from './child.ts';
export { Pool } from './pool.ts';
export type { JobContext } from './protocol.ts';
export { serveJobs } from './serve.ts';
