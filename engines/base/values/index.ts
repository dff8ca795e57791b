export { amountIn } from './amounts.ts';
export {
  type CalendarDate,
  DAYS_IN_CYCLE,
  dateOfEpochDay,
  daysInMonth,
  epochDay,
  isoClock,
  isoDate,
  plusMonths,
  SECONDS_IN_DAY,
  SPREADSHEET_EPOCH,
  zoneOffset,
} from './calendar.ts';
export { CELL, type Spelling } from './cell.ts';
export { numberIn, readColumn, readingsOf } from './column.ts';
export { canBeSameCurrency, isCurrency } from './currencies.ts';
export { isShortened, mayBeWrapped, unwrapped } from './damage.ts';
export { fittingOrders, patternsFor } from './date-advice.ts';
export { dateStyleOf } from './dates.ts';
export { decodeChunks, decodeStream, decodeText, EncodingError, encodingOf, isEncoding } from './decode.ts';
export { doubtsIn } from './doubts.ts';
export { DATATYPES, type FieldType, isNumeric } from './field-type.ts';
export { monthShown, numberShown, numberWithFormat } from './formatted.ts';
export { medianOfSorted } from './median.ts';
export { monthNamed } from './months.ts';
export { readDecimal } from './numbers.ts';
export { placesOf, roughValueOf, unitsOf } from './plain-numbers.ts';
export type { ColumnReading } from './spelled-columns.ts';
