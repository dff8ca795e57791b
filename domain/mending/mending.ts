// What people lay over the delivered bytes. It holds delivered content, so it is kept in blobs and never enters
// workflow history.

export const MENDING_LIMITS = {
  /** Edits of single cells, or undos, in one command. */
  atOnce: 50_000,
  /** Replacements, set-asides or waivers in one command. Each may go through all rows or findings. */
  searches: 200,
  /** The rows that a session's mendings name. */
  rows: 250_000,
  value: 32_767,
};

export interface Authored {
  actor: string;
  person?: string;
  reason: string;
  /** ISO 8601. */
  at: string;
}

/** What one command did. Saves are only ever appended, and apply in their order. */
export interface Save extends Authored {
  /** The id of the command. */
  command: string;
  /** The tables of the sources that its rows stood in. */
  tables: SeenTable[];
  mendings: Mending[];
  /** The ids of the mendings that it takes back. */
  undoes: string[];
}

export interface SeenTable {
  source: string;
  file: string;
  sheet?: string;
  /** Of the file. */
  sha256: string;
  /** The columns that a row's content was taken from. Empty for a table of which no row is named. */
  columns: SeenColumn[];
  /** The sum of its rows' quick hashes, if some were set aside. It tells a new file that only lacks those rows. */
  checksum?: number;
}

export interface SeenColumn {
  /** The contract's name, or the header of a column that is not read. */
  name: string;
  header: string;
  position: number;
  /** What the contract read it as, if it read it. */
  type?: string;
}

/** A row as it was delivered. Its number finds it in the same bytes, and its content in any others. */
export interface RowTie {
  /** A position in the save's `tables`. */
  table: number;
  row: number;
  /** A hash of what its cells say. */
  content: string;
  /** Where its source had several such rows: how many each of `tables` had, and which of its own table's it was, from 0. */
  twins?: { counts: number[]; ordinal: number };
}

export interface EditedCell extends RowTie {
  /** A position in the table's `columns`. */
  column: number;
  /** The value is a number of a workbook, to which no decimal mark applies. */
  isNumber?: true;
  /** The standard form of a number or a date. It stands in for the value in a file that may spell those otherwise. */
  means?: string;
}

export type Mending = { id: string; reason?: string } /** One cell, or every cell of a column that held `old`. */ & (
  | { kind: 'edit'; cells: EditedCell[]; old: string; value: string }
  /** `dependants` stay aside for as long as the row at the position `of` in `rows` does. */
  | { kind: 'set-aside'; rows: RowTie[]; dependants: (RowTie & { of: number })[] }
  | {
      kind: 'waive';
      rule: string;
      /** A hash of what the rule asks. */
      terms: string;
      /** Without them it covers the whole rule. `edits` is a hash of the edits that a row had. */
      rows?: (RowTie & { edits: string })[];
      /** The last day of a standing waiver. */
      until?: string;
    }
);

export type MendingOf<Kind extends Mending['kind']> = Extract<Mending, { kind: Kind }>;

export interface Saved<Some extends Mending = Mending> {
  save: Save;
  mending: Some;
}

/** The mendings that nobody has taken back, in their order. */
export function inForce<Kind extends Mending['kind']>(saves: Save[], kind?: Kind): Saved<MendingOf<Kind>>[] {
  const undone = new Set(saves.flatMap(({ undoes }) => undoes));
  return saves.flatMap((save) =>
    save.mendings
      .filter((mending) => !undone.has(mending.id) && (kind === undefined || mending.kind === kind))
      .map((mending) => ({ save, mending: mending as MendingOf<Kind> })),
  );
}

/** The rows that a person named. */
export const tiesOf = (mending: Mending): RowTie[] => (mending.kind === 'edit' ? mending.cells : (mending.rows ?? []));

export const authorOf = ({ save: { actor, person, reason, at }, mending }: Saved): Authored => ({
  actor,
  person,
  reason: mending.reason ?? reason,
  at,
});

/** A correction of a document is a blob of its own, and is listed and undone by this id. */
export const correctionId = ({ sha256 }: { sha256: string }) => `c${sha256.slice(0, 8)}`;
