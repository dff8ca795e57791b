import type { Suggest } from '../../base/suggest/index.ts';
import { compileRowExpression } from '../../contract/expressions/index.ts';
import type { Field, Mapping } from '../../contract/model/index.ts';
import { catalogKeys, keySuggester } from './catalog-keys.ts';
import { type Cells, catalogCells, cellIdentity, noCells } from './cells.ts';
import { computedCells } from './evaluate.ts';
import { cellsOf, columnType, type Frame, reporter } from './frame.ts';

/** A field's value for each row of a frame. */
export function mappedCells(frame: Frame, field: Field): Cells {
  const { map } = frame.transformer;
  const mapping = Object.hasOwn(map, field.name) ? map[field.name] : undefined;
  switch (mapping?.kind) {
    case undefined:
      return noCells(frame.count);
    case 'column':
      return cellsOf(frame, mapping, field.type);
    case 'lookup':
      return lookedUpCells(frame, field, mapping);
    case 'expr':
      return computedCells(frame, mapping.expr, field);
    case 'value': {
      const text = () => mapping.value;
      return {
        ...noCells(0),
        codes: new Int32Array(frame.count).fill(text() === '' ? 0 : 1),
        size: 2,
        raw: text,
        read: text,
      };
    }
  }
}

/** The sources whose cells a field's value rests on. */
export function sourcesOf({ contract, transformer }: Frame, { name }: Field): string[] {
  const mapping = Object.hasOwn(transformer.map, name) ? transformer.map[name] : undefined;
  if (mapping?.kind !== 'expr') return mapping && 'source' in mapping ? [mapping.source] : [];
  return compileRowExpression(mapping.expr, contract, transformer).columns.map(({ source }) => source);
}

function lookedUpCells(frame: Frame, field: Field, lookup: Mapping & { kind: 'lookup' }): Cells {
  // As in a join, keys are read as the column's type, so that `007` finds 7 where a field takes it as a number.
  const type = columnType(frame.contract, lookup);
  const byText = catalogKeys(frame.contract, lookup.catalog, type, 'written');
  const byValue = type === 'string' ? byText : catalogKeys(frame.contract, lookup.catalog, type, 'value');
  const results = catalogCells(frame.contract, lookup.catalog, lookup.result, field.type);
  const cells = cellsOf(frame, lookup, type);
  const found = Array.from({ length: cells.size }, (_, code) => {
    if (code === 0) return 0;
    const entry = byText.entryOf(cells.raw(code)) ?? byValue.entryOf(cellIdentity(cells, code, type));
    return entry === undefined ? undefined : results.codes[entry];
  });

  let near: string | undefined;
  const fail = reporter(
    { ...frame, report: (finding) => frame.report({ ...finding, catalog: lookup.catalog, suggestion: near }) },
    `${field.name}.lookup`,
    cells.origin,
  );
  let suggest: Suggest | undefined;
  const codes = cells.codes.map((code, row) => {
    if (found[code] !== undefined) return found[code];
    const value = cells.raw(code);
    suggest ??= keySuggester(frame.contract, lookup.catalog);
    near = suggest(value);
    fail(
      row,
      `${lookup.column} is "${value}", which is not in the catalog ${lookup.catalog}${near ? `. Did you mean "${near}"?` : ''}`,
      value,
    );
    return 0;
  });
  return { ...results, codes, origin: { inputs: cells.origin!.inputs, derived: true } };
}
