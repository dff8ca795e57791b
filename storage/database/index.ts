export { exclusively, isPostgres, lock } from './locks.ts';
export { prepared } from './prepared.ts';
export { type Database, TABLES, type Tables } from './schema.ts';
export { scrub } from './scrub.ts';
