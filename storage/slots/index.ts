export {
  type AcceptedDelivery,
  datasetDeliveries,
  type PurgedDelivery,
} from './dataset.ts';
export { flagsOf } from './flags.ts';
export { beginChange, deliveryRow, endChange, unfinishedChanges } from './rows.ts';
export { holdersOf, isOvertaken, rivalsOf, slotRefusal, slotTaken } from './slots.ts';
