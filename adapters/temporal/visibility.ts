// Lists and counts of sessions, from Temporal's search attributes and memo. No workflow is asked.
import { type Client, isGrpcServiceError } from '@temporalio/client';
import { defaultPayloadConverter } from '@temporalio/common';
import { HEALTHS } from '../../domain/health.ts';
import { keyword, type SearchAttribute } from '../../domain/listing.ts';
import type { SessionCounts, SessionFilter, SessionPage } from '../../domain/triage.ts';
import type { SessionRow } from '../../domain/view.ts';

export interface PageRequest {
  limit: number;
  cursor?: string;
}

export class BadCursor extends Error {
  override name = 'BadCursor';
  override message = 'The cursor is not one that this list gave. Start again from the first page.';
}

const INVALID_ARGUMENT = 3;
const LARGEST_PAGE = 1000;

function queryOf(filter: SessionFilter): string {
  const is = (name: SearchAttribute, wanted: string | string[] | undefined) => {
    if (wanted === undefined) return [];
    // No value is empty, so an empty list matches nothing.
    const values = [wanted].flat().map((value) => `'${keyword(value)}'`);
    return values.length > 1 ? `${name} IN (${values.join(', ')})` : `${name} = ${values[0] ?? "''"}`;
  };
  const closed = { include: ['no', 'exported', 'withdrawn'], only: ['withdrawn'], never: ['no', 'exported'] };
  return [
    // A run that continued as new, or that an operator terminated, no longer stands for its session.
    "ExecutionStatus IN ('Running', 'Completed')",
    is('WaybillClosed', closed[filter.withdrawn ?? 'never']),
    is('WaybillHealth', filter.health),
    is('WaybillQueue', filter.queue),
    is('WaybillStage', filter.stage),
    is('WaybillContract', filter.contract),
    is('WaybillSupplier', filter.supplier),
    is('WaybillCauses', filter.cause),
    filter.overdue === undefined ? [] : `WaybillOverdue = ${filter.overdue}`,
  ]
    .flat()
    .join(' AND ');
}

/** Open sessions come first, the newest first, and then closed ones, the latest to close first. */
export async function listSessions(client: Client, filter: SessionFilter, page: PageRequest): Promise<SessionPage> {
  const { executions, nextPageToken } = await client.workflowService
    .listWorkflowExecutions({
      namespace: client.options.namespace,
      query: queryOf(filter),
      pageSize: page.limit,
      nextPageToken: page.cursor ? readCursor(page.cursor) : undefined,
    })
    .catch((error) => {
      throw page.cursor && isGrpcServiceError(error) && error.code === INVALID_ARGUMENT ? new BadCursor() : error;
    });
  const memos = executions.flatMap(({ memo }) => memo?.fields?.row ?? []);
  return {
    sessions: memos.map((row) => defaultPayloadConverter.fromPayload<SessionRow>(row)),
    next_cursor: nextPageToken?.length ? Buffer.from(nextPageToken).toString('base64url') : null,
  };
}

/** Temporal's tokens are JSON objects, and it answers any other with an error that looks like an outage. */
function readCursor(cursor: string): Buffer {
  const token = Buffer.from(cursor, 'base64url');
  try {
    if (JSON.parse(token.toString()).constructor === Object) return token;
  } catch {}
  throw new BadCursor();
}

export async function allSessions(client: Client, filter: SessionFilter): Promise<SessionRow[]> {
  const rows = new Map<string, SessionRow>();
  let cursor: string | undefined;
  do {
    const page = await listSessions(client, filter, { limit: LARGEST_PAGE, cursor });
    for (const row of page.sessions) rows.set(row.id, row);
    cursor = page.next_cursor ?? undefined;
  } while (cursor);
  return [...rows.values()];
}

export async function countSessions(client: Client, filter: SessionFilter): Promise<SessionCounts> {
  const count = async (condition: string) => (await client.workflow.count(`${condition} AND ${queryOf(filter)}`)).count;
  const [needs_action, ready_to_sign, overdue, ...byHealth] = await Promise.all([
    count("WaybillQueue = 'needs_action'"),
    count("WaybillQueue = 'ready_to_sign'"),
    count('WaybillOverdue = true'),
    ...HEALTHS.map((health) => count(`WaybillHealth = '${health}'`)),
  ]);
  return {
    total: byHealth.reduce((sum, each) => sum + each, 0),
    health: Object.fromEntries(HEALTHS.map((health, index) => [health, byHealth[index]])) as SessionCounts['health'],
    queue: { needs_action, ready_to_sign },
    overdue,
  };
}
