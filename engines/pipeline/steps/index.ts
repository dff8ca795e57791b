export { type Across, acrossOthers, keyFiles, ownOf, SLOT, type SlotSummary, takenEntries } from './across/index.ts';
export { startPass } from './advance.ts';
export { RULES, type RulesSummary, VALIDATE } from './checks.ts';
export { looksOf } from './column-looks.ts';
export { doubtsOfColumns, doubtsOfOrder } from './layout-doubts.ts';
export {
  confirmedColumns,
  offered,
  proposalsFor,
  type StoredLesson,
  settledIn,
} from './looks.ts';
export { deliveredIn, landingIn, loadSaves, mendingsIn, savesIn, waivedIn, waiversIn } from './mended.ts';
export type { Delivery, Pass } from './pass.ts';
export { type Known, knownOf, loadMappings, proposalsIn, replacedCodes } from './profile.ts';
export { limitedReading } from './reading-limit.ts';
export { readingsIn } from './readings.ts';
export { CORRECTIONS, mappingsIn } from './receive.ts';
export { type RemakeInput, remake } from './remake.ts';
export { extract, sessionPass } from './session.ts';
export { earliestStale, failStage, runAll, runStage, type StageResults } from './stages.ts';
export { type StraySummary, sourcesFor } from './strays.ts';
export { type ParseSummary, UNMAPPED } from './tables.ts';
export { TRANSLATE, type TranslateSummary } from './translate.ts';
