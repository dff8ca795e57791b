import { cellName, type Finding, type Place } from '../../../domain/run/finding.ts';
import { lowerBound } from '../../base/compact/index.ts';
import { IRI_FORM, keyIn, NONE, type Terms } from '../../rdf/graph/index.ts';
import { type Dataset, type FieldColumn, type Part, type Records, tableAt } from './dataset.ts';

/** The position of a node among an entity's records, or -1. */
export function recordOf({ nodes }: Records, node: number): number {
  // An entity's nodes are usually consecutive terms.
  if (nodes[node - nodes[0]!] === node) return node - nodes[0]!;
  const record = lowerBound(nodes.length, (position) => nodes[position]!, node);
  return nodes[record] === node ? record : -1;
}

export function partOf({ parts }: Records, record: number): Part {
  return parts[lowerBound(parts.length, (at) => parts[at]!.first + parts[at]!.count, record + 1)]!;
}

/** A field's value as people read it: a literal's text, or the key that a reference names. */
export function shownValue(terms: Terms, field: FieldColumn, record: number): string | undefined {
  const term = field.values[record]!;
  if (term === NONE) return undefined;
  return field.references && terms.pool.tag(term) === IRI_FORM ? keyIn(terms.text(term)) : terms.text(term);
}

function keyOf(terms: Terms, { key, fields }: Records, record: number): string | undefined {
  let shown: string | undefined;
  for (const name of key) {
    const value = shownValue(terms, fields.find((each) => each.name === name)!, record);
    if (value === undefined) return undefined;
    shown = shown === undefined ? value : `${shown}, ${value}`;
  }
  return shown;
}

export type Located = Place & Pick<Finding, 'entity' | 'key' | 'node'>;

/** The fields of a finding that name a record and say where it, or one of its fields, came from. */
export function locate({ terms }: Dataset, records: Records, record: number, field?: string): Located {
  const { source, file, sheet, row, column, cell, span, quote, page } = placeOf(partOf(records, record), record, field);
  const key = keyOf(terms, records, record);
  const node = terms.text(records.nodes[record]!);
  return { source, file, sheet, row, column, cell, span, quote, page, entity: records.entity, key, node };
}

/**
 * A finding on a record. Its fields are named one by one, since there may be millions of findings and spreading an
 * object into another costs more than all the rest of making one.
 */
export function findingAt(
  { source, file, sheet, row, column, cell, span, quote, page, entity, key, node }: Located,
  said: Pick<Finding, 'rule' | 'severity' | 'message' | 'value' | 'suggestion' | 'catalog' | 'related'>,
): Finding {
  const { rule, severity, message, value, suggestion, catalog, related } = said;
  // biome-ignore format: a line for each part of a finding
  return {
    stage: 'checked', rule, severity, message,
    source, file, sheet, row, column, cell, span, quote, page,
    entity, key, node,
    value, suggestion, catalog, related,
  };
}

function cellOf({ cells, inputs }: Part, at: number, field: string) {
  const cell = cells[field]?.inputs.find(({ input }) => inputs[input]!.rows[at]);
  const input = cell && inputs[cell.input];
  if (!input || !('which' in input)) return cell;
  const own = input.tables[input.which[at]!]!.columns.find(({ name }) => name === cell.column);
  return own && { ...cell, header: own.header, position: own.position };
}

export function placeOf(part: Part, record: number, field?: string): Place {
  const at = record - part.first;
  const cell = field === undefined ? undefined : cellOf(part, at, field);
  const input = part.inputs[cell?.input ?? 0]!;
  const { source, file, sheet, evidence } = tableAt(input, at);
  const row = input.rows[at]!;
  if (evidence) {
    // A record as a whole, or a value that the document lacks, is shown at the record's first quote.
    const backing =
      (cell && evidence[cell.column]?.[row - 1]) ?? Object.values(evidence).find((each) => each[row - 1])?.[row - 1];
    return { source, file, column: cell?.column, ...backing };
  }
  return { source, file, sheet, row, column: cell?.header, cell: cell && cellName(cell.position!, row) };
}

/** One field of one record. */
export interface FieldCell {
  records: Records;
  record: number;
  field: string;
}

/** The cells behind these fields other than `main`, each once. A field that no cell lies behind has no place. */
export function relatedPlaces(main: Place, cells: FieldCell[]): Place[] | undefined {
  const isSame = (one: Place, other: Place) =>
    one.cell === other.cell &&
    one.column === other.column &&
    one.file === other.file &&
    one.sheet === other.sheet &&
    one.span?.start === other.span?.start;
  const places: Place[] = [];
  for (const { records, record, field } of cells) {
    const place = placeOf(partOf(records, record), record, field);
    if (place.column === undefined || isSame(place, main) || places.some((each) => isSame(place, each))) continue;
    places.push(place);
  }
  return places.length > 0 ? places : undefined;
}
