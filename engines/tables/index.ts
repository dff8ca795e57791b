export { LIMITS } from './limits.ts';
export { readCatalog, readTable } from './read.ts';
export { encodeTable, loadTable, tableRows } from './stored.ts';
export type { Column, Evidence, Table, TableSummary } from './table.ts';
