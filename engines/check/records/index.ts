export {
  type CellOrigin,
  type Dataset,
  type FieldColumn,
  groupRepeatProperty,
  type Inputs,
  type InputTable,
  type Part,
  type Records,
  repeatProperty,
  type SpreadInput,
  tableAt,
  tableKey,
  UNREADABLE,
} from './dataset.ts';
export { graphOf } from './graph.ts';
export { encodeInferred, type InferredMeta } from './inferred.ts';
export {
  type FieldCell,
  findingAt,
  locate,
  partOf,
  placeOf,
  recordOf,
  relatedPlaces,
  shownValue,
} from './locate.ts';
export {
  encodeSnapshot,
  loadSnapshot,
  recordsIn,
  type SnapshotMeta,
  type StoredRecords,
  TERMS_BLOCK,
} from './snapshot.ts';
export { rowsUsedIn } from './used-rows.ts';
