import { keepPreviousData } from '@tanstack/react-query';
import { getRouteApi } from '@tanstack/react-router';
import { ArrowDown, ArrowUp, Download, TableProperties } from 'lucide-react';
import { useState } from 'react';
import { grouped } from '../../domain/words.ts';
import type { Output } from '../../protocol/index.ts';
import { api, useRead } from '../api/client.ts';
import { Button } from '../ui/button.tsx';
import { Pager, Panel, scrollable } from '../ui/layout.tsx';
import { TabLink } from '../ui/links.tsx';
import { Empty, Loaded } from '../ui/states.tsx';
import { DownloadMenu } from './download-menu.tsx';
import { Filters, parseFilters } from './filters.tsx';
import { Frame } from './frame.tsx';
import { OriginButton, OriginDialog } from './origin-dialog.tsx';
import { type Column, isNumber, type Selection, type Summary } from './selection.ts';

const ROWS_PER_PAGE = 50;

const route = getRouteApi('/datasets/$contract');

type Search = ReturnType<typeof route.useSearch>;
type Table = Summary['tables'][number];
type Page = Output<'datasetRows'>;

/** Any change but a move leads back to the first page. */
function useChange() {
  const navigate = route.useNavigate();
  return (change: Search) =>
    navigate({ search: (search) => ({ ...search, offset: undefined, ...change }), resetScroll: false });
}

export function BrowsePage() {
  const { contract } = route.useParams();
  const { supplier, period, as_of, table: asked } = route.useSearch();
  const selection = { contract, supplier, period, as_of };
  return (
    <Frame page="browse" selection={selection} onNarrow={useChange()}>
      {({ tables }) => {
        const chosen = tables.find(({ name }) => name === asked) ?? tables.find(({ rows }) => rows > 0) ?? tables[0]!;
        return (
          <>
            {tables.length > 1 && (
              <nav className="row" aria-label="Tables">
                {tables.map(({ name, rows }) => (
                  <TabLink
                    key={name}
                    to="/datasets/$contract"
                    params={{ contract }}
                    search={{ supplier, period, as_of, table: name }}
                    className="chip"
                    current={name === chosen.name}
                  >
                    {name} <b>{grouped(rows)}</b>
                  </TabLink>
                ))}
              </nav>
            )}
            <Rows key={`${contract} ${chosen.name}`} selection={selection} table={chosen} />
          </>
        );
      }}
    </Frame>
  );
}

function Rows({ selection, table }: { selection: Selection; table: Table }) {
  const { filters: text, sort, descending, offset = 0 } = route.useSearch();
  const change = useChange();
  const filters = parseFilters(text);
  const choice = { ...selection, table: table.name, filters, sort, descending: descending === 'yes' };
  const query = useRead(
    'datasetRows',
    { ...choice, offset, limit: ROWS_PER_PAGE },
    { placeholderData: keepPreviousData, version: String(table.rows) },
  );
  const total = query.data?.total;
  const actions = total ? (
    <>
      <Pager offset={offset} size={ROWS_PER_PAGE} total={total} onMove={(to) => change({ offset: to })} />
      <DownloadMenu fetch={(format) => api.downloadDatasetRows({ ...choice, format })}>
        {(pending) => (
          <Button look="quiet" icon={Download} pending={pending}>
            These rows
          </Button>
        )}
      </DownloadMenu>
    </>
  ) : undefined;
  return (
    <Panel title={table.name} note={table.description} actions={actions}>
      <Filters
        columns={table.columns}
        filters={filters}
        onChange={(next) => change({ table: table.name, filters: next.length > 0 ? JSON.stringify(next) : undefined })}
      />
      <Loaded query={query}>
        {(page) =>
          page.total > 0 ? (
            <RowTable selection={selection} table={table} page={page} isStale={query.isPlaceholderData} />
          ) : (
            <Empty icon={TableProperties} title="No rows">
              {table.rows > 0 ? 'No row meets these filters.' : 'No accepted delivery has any.'}
            </Empty>
          )
        }
      </Loaded>
    </Panel>
  );
}

/** Whose row it is matters most, so these come first. The other columns about its origin are in its dialog. */
const LEADING = ['_supplier', '_period'];

function RowTable({
  selection,
  table,
  page,
  isStale,
}: {
  selection: Selection;
  table: Table;
  page: Page;
  isStale: boolean;
}) {
  const [opened, open] = useState<Page['rows'][number]>();
  const all = page.columns.map((column, at) => ({ column, at }));
  const isFilled = (at: number) => page.rows.some(({ values }) => values[at] !== null);
  const shown = [
    ...all.filter(({ column, at }) => LEADING.includes(column.name) && isFilled(at)),
    ...all.filter(({ column }) => column.field !== undefined),
  ];
  const valueIn = (values: (string | null)[], name: string) =>
    values[page.columns.findIndex((each) => each.name === name)];
  return (
    <div className="scroll" {...scrollable(`${table.name} rows`)} aria-busy={isStale}>
      <table className="table records dataset-rows">
        <thead>
          <tr>
            <th scope="col">From</th>
            {shown.map(({ column }) => (
              <Heading key={column.name} column={column} />
            ))}
          </tr>
        </thead>
        <tbody>
          {page.rows.map((row) => (
            <tr key={`${row.session} ${row.record}`}>
              <td>
                <OriginButton onPress={() => open(row)}>
                  {['_file', '_sheet', '_row'].flatMap((name) => valueIn(row.values, name) ?? []).join(':')}
                </OriginButton>
              </td>
              {shown.map(({ column, at }) => (
                <td
                  key={column.name}
                  className={isNumber(column) ? 'number' : undefined}
                  title={row.values[at] ?? undefined}
                >
                  {row.values[at] ?? <span className="faint">–</span>}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {opened && (
        <OriginDialog
          selection={selection}
          row={{ session: opened.session, entity: table.entity, record: opened.record }}
          values={new Map(all.map(({ column, at }) => [column.field, opened.values[at]]))}
          onClose={() => open(undefined)}
        />
      )}
    </div>
  );
}

function Heading({ column }: { column: Column }) {
  const { sort, descending } = route.useSearch();
  const change = useChange();
  const order = sort === column.name ? (descending ? 'descending' : 'ascending') : undefined;
  return (
    <th scope="col" aria-sort={order} className={isNumber(column) ? 'number' : undefined} title={column.description}>
      <button
        type="button"
        className="sort inline"
        onClick={() => change({ sort: column.name, descending: order === 'ascending' ? 'yes' : undefined })}
      >
        {column.name}
        {order && (descending ? <ArrowDown /> : <ArrowUp />)}
      </button>
    </th>
  );
}
