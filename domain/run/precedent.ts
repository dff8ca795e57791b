import { groupBy } from '../group-by.ts';

/** What a run takes from earlier runs and other deliveries. Its manifest pins it, so the package can be checked alone. */
export interface Precedent {
  /** The most that this session, or the export that it amends, has been given. */
  given: GivenTable[];
  /** For a file's hash, the earlier session of this supplier that holds those bytes. */
  delivered_before: Record<string, string>;
}

/** A file, a sheet or a document that was delivered to be read. */
export interface GivenTable {
  /** Absent for a file that could not even be opened. */
  source?: string;
  file: string;
  sheet?: string;
  sha256: string;
  /** Its rows of data, or a document's records. Null if it could not be read. */
  rows: number | null;
  /** For a table that has gone: the names of those that came in its place, and fell short of it. */
  successors?: string[];
  /** Absent for a document, and for a table whose rows could not be read. */
  sample?: RowSample;
}

/** Some rows from all over a table, in the contract's columns that have any value. */
export interface RowSample {
  /** Stands for the rows and types that it was taken from. */
  of: string;
  /** `header` is set where columns share a name. `cells` has a hash for each row, and 0 for a cell that is empty or faulty. */
  columns: { name: string; header?: string; role?: 'id' | 'constant'; cells: string }[];
}

/** The same for a table and its copy under another name. */
export const bytesOf = ({ sha256, sheet }: GivenTable) => JSON.stringify([sha256, sheet]);

/** A file that two sources read is no copy of itself. */
export const withoutCopies = <Table extends GivenTable>(tables: Table[]) =>
  [...groupBy(tables, (table) => table.source + bytesOf(table)).values()].map(([first]) => first!);
