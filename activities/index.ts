import { type ExportMeans, exportActivities } from './export.ts';
import { type RerunMeans, rerunActivities } from './rerun.ts';
import { type SessionMeans, sessionActivities } from './session.ts';
import { type StageMeans, stageActivities } from './stages.ts';

export type Means = SessionMeans & StageMeans & ExportMeans & RerunMeans;

export type Activities = ReturnType<typeof createActivities>;

export const createActivities = (means: Means) => ({
  ...sessionActivities(means),
  ...stageActivities(means),
  ...exportActivities(means),
  ...rerunActivities(means),
});
