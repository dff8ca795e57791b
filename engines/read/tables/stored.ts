// A table as a block file, which is how it passes from one stage to the next.

import { NOT_DATA, type NotData } from '../../../domain/run/account.ts';
import type { ByteSource } from '../../base/bytes/index.ts';
import { BlockFile, type Blocks, encodeBlocks, lowerBound } from '../../base/compact/index.ts';
import type { Column, Table } from '../../base/table/index.ts';
import { CELL } from '../../base/values/index.ts';

type Described = Pick<Column, 'name' | 'header' | 'position'>;

/** The records, or the rows that were passed over. */
interface Part {
  length: number;
  columns: (Described & { hasWritten: boolean })[];
}

interface Meta extends Omit<Table, 'rows' | 'columns' | 'passed' | 'ragged'>, Part {
  passed?: Part;
  isRagged?: boolean;
}

const PASSED = 'passed.';

export function encodeTable({ rows, columns, passed, ragged, ...rest }: Table): Iterable<Uint8Array> {
  const blocks: Blocks = { ...(ragged && { ragged }), ...(passed && { kinds: passed.kinds }) };
  const encode = (prefix: string, part: Pick<Table, 'rows' | 'columns'>): Part => {
    blocks[`${prefix}rows`] = part.rows;
    const described = part.columns.map(({ values, codes, written, name, header, position }, index) => {
      Object.assign(blocks, values.toBlocks(prefix + index), { [`${prefix}${index}.codes`]: codes });
      if (written) blocks[`${prefix}${index}.written`] = written;
      return { name, header, position, hasWritten: written !== undefined };
    });
    return { length: part.rows.length, columns: described };
  };
  const parts = { ...encode('', { rows, columns }), passed: passed && encode(PASSED, passed) };
  return encodeBlocks({ ...rest, ...parts, isRagged: ragged && true } satisfies Meta, blocks);
}

/** `isWanted` leaves the other columns out, so that a look at one of them is quick. */
export function loadTable(
  content: ByteSource,
  isWanted: (column: Described, meta: Meta) => boolean = () => true,
): Table {
  return BlockFile.read(content, (file: BlockFile<Meta>) => {
    const { length: _, passed, isRagged, ...rest } = file.meta;
    const load = (prefix: string, { columns }: Part) => ({
      rows: file.ints(`${prefix}rows`),
      columns: columns.flatMap(({ hasWritten, ...column }, index) => {
        if (!isWanted(column, file.meta)) return [];
        const written = hasWritten ? file.ints(`${prefix}${index}.written`) : undefined;
        return { ...column, values: file.pool(prefix + index), codes: file.ints(`${prefix}${index}.codes`), written };
      }),
    });
    return {
      ...rest,
      ...load('', file.meta),
      passed: passed && { ...load(PASSED, passed), kinds: file.ints('kinds') },
      ragged: isRagged ? file.ints('ragged') : undefined,
    };
  });
}

/**
 * Some rows as the supplier wrote them, without loading the rest. A row that the table lacks has empty cells. `kinds`
 * says of each that is no record what it is, and `struck` has the positions of its cells that are struck through.
 */
export function tableRows(
  content: ByteSource,
  rowNumbers: number[],
): {
  headers: Omit<Described, 'name'>[];
  names: string[];
  rows: string[][];
  kinds: (NotData | undefined)[];
  struck: number[][];
} {
  return BlockFile.read(content, (file: BlockFile<Meta>) => {
    const { meta } = file;
    const find = (prefix: string, { length, columns }: Part, number: number) => {
      const at = lowerBound(length, (position) => file.int(`${prefix}rows`, position), number);
      if (at === length || file.int(`${prefix}rows`, at) !== number) return undefined;
      const codes = columns.map(({ hasWritten }, index) =>
        file.int(`${prefix}${index}.${hasWritten ? 'written' : 'codes'}`, at),
      );
      const cells = codes.map((code, index) => file.poolText(prefix + index, code));
      const struck = columns.filter((_, index) => file.int(`${prefix}${index}.tags`, codes[index]!) === CELL.struck);
      return {
        cells,
        struck: struck.map(({ position }) => position),
        kind: prefix === PASSED ? NOT_DATA[file.int('kinds', at)] : undefined,
      };
    };
    const found = rowNumbers.map(
      (number) => find('', meta, number) ?? (meta.passed && find(PASSED, meta.passed, number)),
    );
    return {
      headers: meta.columns.map(({ header, position }) => ({ header, position })),
      names: meta.columns.map(({ name }) => name),
      rows: found.map((row) => row?.cells ?? meta.columns.map(() => '')),
      kinds: found.map((row) => row?.kind),
      struck: found.map((row) => row?.struck ?? []),
    };
  });
}
