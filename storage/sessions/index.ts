export { amendmentOf, copyInputs, supersededBy } from './amendments.ts';
export { recount } from './counts.ts';
export { deliveredBefore, earlierDelivery } from './duplicates.ts';
export { allSessions, countSessions, listSessions } from './list.ts';
export { packagesOf, pruneRuns } from './prune.ts';
export { deleteRow, openIds, rowIds, untouchedIds, writeRow } from './rows.ts';
export { nextSession, saveSession, saveUnless } from './save.ts';
export {
  createSessionFile,
  loadSession,
  loadUnlessDamaged,
  sessionFileKey,
  sessionIds,
  writeSessionFile,
} from './session-file.ts';
export { type Stores, withSessionAndRows, withSessionLock } from './stores.ts';
export { markOriginal, supersededAndFailing, withChain } from './superseded.ts';
export { beginUpload, sweepUploads } from './uploads.ts';
