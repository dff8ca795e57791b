// The cells of a frame as an expression reads them, one row at a time.
import { normalized } from '../../../domain/normalize.ts';
import { TextPool } from '../../base/compact/index.ts';
import { CELL, DATATYPES, type FieldType, readColumn, readingsOf } from '../../base/values/index.ts';
import {
  ExpressionError,
  type Operand,
  type Row,
  type RowExpression,
  type TextOrigin,
} from '../../contract/expressions/index.ts';
import { isWellFormed } from '../../rdf/xsd/index.ts';
import type { Cells } from './cells.ts';
import { cellsOf, cellTags, type Frame } from './frame.ts';

export interface OperandCells extends Operand {
  cells: Cells;
}

export class RowCursor implements Row {
  readonly operands: OperandCells[];
  convert?: Row['convert'];
  private row = -1;
  /** For each operand, one more than the last row in which the expression asked for it. */
  private readonly asked: Int32Array;
  private readonly tags: ((row: number) => number)[];

  /** `lenient` lets `string(column)` give the text of a cell that is not of its type. */
  constructor(
    private readonly frame: Frame,
    expression: RowExpression,
    private readonly lenient: boolean,
  ) {
    this.operands = expression.columns.map((column) => ({ ...column, cells: cellsOf(frame, column, column.type) }));
    this.asked = new Int32Array(this.operands.length);
    this.tags = this.operands.map((operand) => cellTags(frame, operand));
    if (expression.conversions.length > 0) this.convert = this.converter(expression);
  }

  moveTo(row: number): this {
    this.row = row;
    return this;
  }

  at(operand: number): string | null | undefined {
    const { cells, reading } = this.operands[operand]!;
    const code = cells.codes[this.row]!;
    this.asked[operand] = this.row + 1;
    if (reading === 'value') return code === 0 ? null : cells.read(code);
    if (reading === 'text') return code === 0 ? '' : cells.raw(code);
    // A cell that has two readings is of its type all the same.
    const isAmbiguous = cells.origin?.ambiguity !== undefined && cells.reason(code) === undefined;
    return this.lenient && !isAmbiguous ? cells.raw(code) : undefined;
  }

  /** The operands that the expression asked for in this row, and whose cells are not of their type. */
  unreadable(): OperandCells[] {
    return this.operands.filter(({ cells, reading }, operand) => {
      if (reading === 'text' || !this.isFilled(operand)) return false;
      return cells.read(cells.codes[this.row]!) === undefined;
    });
  }

  /** The kind of cell that a text computed in this row counts as. A workbook's number keeps its decimal point. */
  tagOf({ operands, standardised }: TextOrigin, text: string, type: FieldType): number {
    if (type === 'string' || type === 'iri') return CELL.text;
    const tags = operands.filter((operand) => this.isFilled(operand)).map((operand) => this.tags[operand]!(this.row));
    if (standardised || tags.length === 0) return isWellFormed(text, DATATYPES[type]) ? CELL.exact : CELL.text;
    return tags.find((tag) => tag !== CELL.text) ?? CELL.text;
  }

  /** How the file that a computed text comes from spells numbers and dates. */
  spellingOf({ operands: [first] }: TextOrigin) {
    const { sides } = this.frame;
    const source = first === undefined ? undefined : this.operands[first]!.source;
    return (sides.find(({ table }) => table.source === source) ?? sides[0]!).table.spelling;
  }

  private isFilled(operand: number): boolean {
    return this.asked[operand] === this.row + 1 && this.operands[operand]!.cells.codes[this.row] !== 0;
  }

  /**
   * The texts that one conversion is given are read as a column of their own, so that they decide together how they
   * are spelled, as the cells of a plain field do. A first pass over the rows gathers them.
   */
  private converter(expression: RowExpression): Row['convert'] {
    const columns = expression.conversions.map((conversion) => {
      return { ...conversion, values: new TextPool(), spelling: this.spellingOf(conversion) };
    });
    const enter = (values: TextPool, conversion: number, text: string) => {
      const tidy = normalized(text.trim());
      return values.add(tidy, this.tagOf(columns[conversion]!, tidy, columns[conversion]!.type));
    };
    this.convert = (conversion, text) => {
      const { values, type } = columns[conversion]!;
      enter(values, conversion, text);
      return isWellFormed(text, DATATYPES[type]) ? text : readingsOf(text, type, columns[conversion]!.spelling)[0];
    };
    for (let row = 0; row < this.frame.count; row++) {
      try {
        expression.evaluate(this.moveTo(row));
      } catch (error) {
        if (!(error instanceof ExpressionError)) throw error;
      }
    }
    this.asked.fill(0);

    const readings = columns.map(({ values, type, spelling }) => ({
      size: values.size,
      reading: readColumn(values, type, spelling),
    }));
    return (conversion, text) => {
      const { values, type, spelling } = columns[conversion]!;
      let { reading, size } = readings[conversion]!;
      let code = enter(values, conversion, text);
      // The first pass only guessed at values, so it may have taken another branch.
      if (code >= size) {
        const alone = new TextPool();
        code = enter(alone, conversion, text);
        reading = readColumn(alone, type, spelling);
      }
      const lexical = reading.read(code);
      const why =
        lexical === undefined && type !== 'duration' ? (reading.reason(code) ?? reading.ambiguity) : undefined;
      if (why) throw new ExpressionError(`"${text.slice(0, 80)}" cannot be read as ${type}: ${why}`);
      return lexical;
    };
  }
}
