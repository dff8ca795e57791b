// Paged reads of a run's package. Only a comparison loads a whole table, graph or list of findings.

export { proposalsIn } from '../../pipeline/steps/index.ts';
export { accountAt, accountIn } from './account.ts';
export { Alignment, EMPTY, GONE, type MayPair } from './alignment.ts';
export { type Comparison, compareRuns, findingChangesPage } from './compare.ts';
export { pairEdited } from './edited-rows.ts';
export { allFindings, type FindingFilter, findingGroups, findingsAt, findingsPage, firstFindings } from './findings.ts';
export { neighbourhood, neighboursPage } from './neighbourhood.ts';
export { lessonIn } from './profile.ts';
export { entitySummaries, recordsPage, type Snapshot, valueIn } from './records.ts';
export { documentView, pagesOf, parsedSources } from './sources.ts';
