export { startRun } from './advance.ts';
export type { ReceiveSummary } from './receive.ts';
export type { Delivery, Run } from './run.ts';
export { extract, sessionRun } from './session.ts';
export { failStage, planRun, runAll, runStage, type StageResults } from './stages.ts';
export type { ParseSummary } from './tables.ts';
export type { TranslateSummary } from './translate.ts';
