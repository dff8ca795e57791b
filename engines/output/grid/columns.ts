import type { GridColumn, GridTable } from '../../../domain/run/grid.ts';
import { allowedCodes, codeListsOf } from '../../check/transform/index.ts';
import type { Contract } from '../../contract/model/index.ts';
import { tableRows } from '../../read/tables/index.ts';
import { type OpenTable, openRows } from './table.ts';

const MOST_ALLOWED = 5000;

/** A table's columns, each with what the contract asks of it. */
export async function gridTable(table: OpenTable, contract: Contract): Promise<GridTable> {
  const source = contract.sources.find(({ name }) => name === table.name.source)!;
  const lists = codeListsOf(contract, source.name);
  const { headers, names } = tableRows(await openRows(table), []);
  const columns = headers.map(({ position, header }, at): GridColumn => {
    const name = names[at]!;
    const wanted = source.columns.find((column) => column.name === name);
    if (!wanted) return { position, header };
    const { required, description, example } = wanted.field ?? {};
    const [list] = lists.get(name) ?? [];
    const allowed = list ? [...allowedCodes(contract, list)] : [];
    return {
      ...{ position, header, name, type: wanted.type, required, description, example },
      list: list && {
        entity: list.entity,
        field: list.field,
        allowed: allowed.slice(0, MOST_ALLOWED),
        count: allowed.length,
      },
    };
  });
  return { ...table.name, columns };
}
