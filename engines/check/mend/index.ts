// Edits, set-asides and waivers: how they are tied to rows, and what they do to a run.

export { awaitedRows, wholeTables } from './carry.ts';
export { correctionChange } from './corrections.ts';
export { withDependants } from './dependants.ts';
export { editHasher, land } from './land.ts';
export type { Doubted } from './replaced.ts';
export { settleReturns } from './returns.ts';
export { mended, withEdits, writtenIn } from './tables.ts';
export { type Delivered, indexOfRow, type RowAt, rowNumber, tieRows } from './ties.ts';
export { runLeniently } from './tolerance.ts';
export { namedView } from './view.ts';
export { type Cover, rowKey, termsOfRule, type Waived, waivableRules, waiving } from './waivers.ts';
