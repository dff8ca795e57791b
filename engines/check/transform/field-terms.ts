import { tally } from '../../base/compact/index.ts';
import { amountIn, canBeSameCurrency, DATATYPES } from '../../base/values/index.ts';
import type { Contract, Entity, Field } from '../../contract/model/index.ts';
import { IRI_FORM, NONE, namespaceOf, segmentOf, type Terms } from '../../rdf/graph/index.ts';
import { UNREADABLE } from '../records/index.ts';
import { type Cells, canonical, isCompared, isOwnSegment } from './cells.ts';
import { TermQueue } from './term-queue.ts';

/** How many different unreadable values of a column keep their own explanation. */
const MOST_REASONS = 1000;
/** Looking for an explanation costs more than reading the value, and a column of other data has none to find. */
const MOST_SEARCHES = 10_000;

/** Writes the term of each cell into `values`, making a term once for each distinct cell. */
export function writeTerms(
  terms: Terms,
  contract: Contract,
  entity: Entity,
  field: Field,
  cells: Cells,
  values: Int32Array,
): void {
  let [reasons, searches] = [0, 0];
  const search = (code: number) => (searches++ < MOST_SEARCHES ? cells.reason(code) : undefined);
  const unreadable = (code: number, why?: string) => {
    const term = terms.literal(cells.raw(code), UNREADABLE);
    const reason = reasons < MOST_REASONS ? (why ?? search(code)) : undefined;
    if (reason !== undefined && cells.origin) {
      cells.origin.reasons ??= {};
      cells.origin.reasons[term] = reason;
      reasons++;
    }
    return term;
  };
  const { form, prefix, isAsWritten, spell } = termSpelling(terms, contract, entity, field, cells);
  const termByCode = new Int32Array(cells.size);
  // Counting the empty cell beforehand keeps it out of the tally.
  termByCode[0] = 1;
  const used = tally(cells.codes, termByCode);
  const queue = new TermQueue(terms.pool, form, prefix, used.length);
  const addRead = (code: number) => {
    const lexical = cells.read(code);
    const foreign = lexical !== undefined && field.currency && foreignCurrency(cells.raw(code), field.currency);
    if (lexical !== undefined && !foreign) queue.add(spell(lexical));
    else queue.addMade(() => unreadable(code, foreign ? `it is in ${foreign}` : undefined));
  };
  enqueue(queue, used, cells, isAsWritten, addRead);
  scatter(queue.finish(), used, termByCode);
  termByCode[0] = NONE;
  gather(termByCode, cells.codes, values);
}

function enqueue(
  queue: TermQueue,
  codes: Int32Array,
  { values }: Cells,
  isAsWritten: Cells['isVerbatim'],
  addRead: (code: number) => void,
): void {
  for (let index = 0; index < codes.length; index++) {
    const code = codes[index]!;
    if (isAsWritten?.(code)) queue.copy(values!, code);
    else addRead(code);
  }
}

function scatter(items: Int32Array, positions: Int32Array, target: Int32Array): void {
  for (let index = 0; index < positions.length; index++) target[positions[index]!] = items[index]!;
}

function gather(items: Int32Array, positions: Int32Array, target: Int32Array): void {
  for (let index = 0; index < positions.length; index++) target[index] = items[positions[index]!]!;
}

function foreignCurrency(text: string, expected: string): string | undefined {
  const currency = amountIn(text)?.currency;
  return currency && !canBeSameCurrency(currency, expected) ? currency : undefined;
}

/** How a field's values become the texts of terms. `isAsWritten` picks the cells whose bytes need no change. */
function termSpelling(terms: Terms, { base }: Contract, { key }: Entity, field: Field, cells: Cells) {
  const { type, references } = field;
  if (references !== undefined) {
    return {
      form: IRI_FORM,
      prefix: namespaceOf(base, references),
      isAsWritten: (code: number) => isOwnSegment(cells, code, type),
      spell: (lexical: string) => segmentOf(canonical(lexical, type)),
    };
  }
  const datatype = DATATYPES[type];
  const isShortened = type === 'decimal' && isCompared(field, key);
  return {
    form: datatype === undefined ? IRI_FORM : terms.literalForm(datatype),
    prefix: '',
    isAsWritten: isShortened ? undefined : cells.isVerbatim,
    spell: (lexical: string) => (isShortened ? canonical(lexical, type) : lexical),
  };
}
