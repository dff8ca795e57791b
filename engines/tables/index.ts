export type { Column, Evidence, Table } from './table.ts';
