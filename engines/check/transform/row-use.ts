// What the transformers did with each row, and warnings where they took none.

import { memoized } from '../../../domain/memoized.ts';
import type { Finding } from '../../../domain/run/finding.ts';
import type { Table } from '../../base/table/index.ts';
import type { Contract, Source, Transformer } from '../../contract/model/index.ts';
import { type Frame, tableIn } from './frame.ts';

export interface TableUse extends Pick<Table, 'source' | 'file' | 'sheet'> {
  /** Rows that every `where` left out. */
  filtered: number;
  /** Rows of a joined source that no row joins, or of a source that no transformer reads. */
  unused: number;
}

/** One transformer's work on one table of its own source. */
export interface Intake {
  /** The table's rows beside their partners, before any `where`. */
  joined: Frame;
  /** The positions of the rows that do not meet the `where`, in ascending order. */
  filtered: Int32Array;
}

/** A row's fate is the highest that any transformer gave it. */
const [UNUSED, FILTERED, TAKEN] = [0, 1, 2];

const ownTable = ({ joined }: Intake) => joined.sides[0]!.table;

type Use = TableUse & { rows: number };

/** `pieces` are what the transformers were given of the table: one, or one for each column that became rows. */
export function useOf(
  { source, file, sheet, rows }: Table,
  pieces: Table[],
  fatesOf: (piece: Table) => Uint8Array,
): Use {
  const fates = new Uint8Array(rows.length);
  for (const piece of pieces) {
    const own = fatesOf(piece);
    for (let row = 0, next = 0; next < own.length; row++) {
      if (rows[row] === piece.rows[next]) fates[row] = Math.max(fates[row]!, own[next++]!);
    }
  }
  const counts = new Int32Array(TAKEN + 1);
  for (let row = 0; row < fates.length; row++) counts[fates[row]!]!++;
  return { source, file, sheet, filtered: counts[FILTERED]!, unused: counts[UNUSED]!, rows: rows.length };
}

/** Gives the fate of each row of a table that the transformers were given. */
export function fatesIn(intakes: Intake[]): (table: Table) => Uint8Array {
  const fatesOf = memoized((table: Table) => new Uint8Array(table.rows.length));
  for (const intake of intakes) {
    const { joined, filtered } = intake;
    if (filtered.length === 0) fatesOf(ownTable(intake)).fill(TAKEN);
    else mark(fatesOf(ownTable(intake)), filtered);
    for (const side of joined.sides.slice(1)) {
      side.picks!.forEach((pick, row) => {
        if (pick >= 0) fatesOf(tableIn(side, row))[pick] = TAKEN;
      });
    }
  }
  return fatesOf;
}

function mark(fates: Uint8Array, filtered: Int32Array): void {
  for (let row = 0, next = 0; row < fates.length; row++) {
    if (row === filtered[next]) {
      fates[row] ||= FILTERED;
      next++;
    } else fates[row] = TAKEN;
  }
}

/** `min_rows: 0` says that nothing is a fine thing for a source to yield. */
export const mayYieldNothing = (source: Source) =>
  (source.type === 'table' ? source.min_rows : source.min_records) === 0;

const nameOf = ({ file, sheet }: Table) => (sheet === undefined ? file : `${file} (sheet ${sheet})`);

const MOST_NAMED = 10;

function namesOf(tables: Table[]): string {
  const names = [...new Set(tables.map(nameOf))];
  return names.length > MOST_NAMED ? `any of the ${names.length} tables of ${tables[0]!.source}` : names.join(' or ');
}

function warning(transformer: Transformer, rule: string, { source, file, sheet }: Table, message: string): Finding {
  return {
    stage: 'transformed',
    rule: `${transformer.name}.${rule}`,
    severity: 'warning',
    message,
    source,
    file,
    sheet,
  };
}

/** `uses` has each piece of a table, with the use of the whole. Each cause gets one warning for each file that it concerns. */
export function emptyYields(
  contract: Contract,
  transformer: Transformer,
  intakes: Intake[],
  uses: Map<Table, Use>,
): Finding[] {
  const own = intakes.filter(({ joined }) => joined.transformer === transformer && joined.count > 0);
  const excused = contract.sources.filter(mayYieldNothing).map(({ name }) => name);
  if (own.length === 0) return [];
  const findings: Finding[] = [];
  if (!excused.includes(transformer.from)) {
    const emptied = own.filter(({ joined, filtered }) => filtered.length === joined.count).map(ownTable);
    // One of several files may rightly hold only rows that another transformer takes.
    const isLost = (table: Table) => uses.get(table)!.filtered === uses.get(table)!.rows;
    for (const table of emptied.length === own.length ? emptied : emptied.filter(isLost)) {
      const message = `No row of ${nameOf(table)} became a ${transformer.to} record, since none meets ${transformer.where}`;
      findings.push(warning(transformer, 'where.empty', table, message));
    }
  }
  for (const { source, on } of transformer.joins) {
    const partners = [...uses.keys()].filter((table) => table.source === source && table.rows.length > 0);
    if (partners.length === 0 || excused.includes(source)) continue;
    const warn = (table: Table, other: string, columns: string[]) => {
      const message = `No row of ${nameOf(table)} has a match in ${other}; the two must agree in ${columns.join(', ')}`;
      findings.push(warning(transformer, `join.${source}.empty`, table, message));
    };
    const isJoined = ({ joined }: Intake) => joined.sides.some(({ table }) => table.source === source);
    const joining = new Set(own.filter(isJoined).map((intake) => uses.get(ownTable(intake))));
    const unmatched = own.filter((intake) => !joining.has(uses.get(ownTable(intake))));
    const [ownColumns, theirColumns] = [on.map(({ left }) => left.column), on.map(({ right }) => right)];
    const names = namesOf(partners);
    for (const intake of unmatched) warn(ownTable(intake), names, ownColumns);
    if (unmatched.length > 0) continue;
    const unused = partners.filter((table) => uses.get(table)!.unused === uses.get(table)!.rows);
    for (const table of unused) warn(table, transformer.from, theirColumns);
  }
  return [...new Map(findings.map((finding) => [JSON.stringify(finding), finding])).values()];
}
