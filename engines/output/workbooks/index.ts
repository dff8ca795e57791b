export { feedbackWorkbook } from './feedback.ts';
export { findingsCsv } from './findings-csv.ts';
export type { UnreadRows } from './origins.ts';
export { requirementsOf } from './requirements.ts';
export { templateWorkbook } from './template.ts';
export { CELL_CHARACTERS, type Cell, SHEET_ROWS, type SheetRow } from './xlsx/model.ts';
export { writeWorkbook } from './xlsx/write.ts';
