import { STATUS_CODES } from 'node:http';
import type { Refusal } from '../../domain/command/command.ts';
import { CodedError, type ErrorCode } from '../../domain/errors.ts';
import type { Problem } from '../../protocol/index.ts';

/** Ends a request with an answer that is not a success. */
export class HttpProblem extends Error {
  readonly problem: Problem;

  constructor(status: number, code: string, detail: string, more?: Pick<Problem, 'receipt' | 'problems' | 'session'>) {
    super(detail);
    this.problem = { title: STATUS_CODES[status]!, status, code, detail, ...more };
  }
}

export const invalid = (detail: string) => new HttpProblem(400, 'invalid-request', detail);
export const forbidden = (detail: string) => new HttpProblem(403, 'forbidden', detail);
export const notFound = (what: string) => new HttpProblem(404, 'not-found', `There is no ${what}.`);
export const tooLarge = (detail: string) => new HttpProblem(413, 'too-large', detail);
export const refused = ({ code, reason, session }: Refusal) => new HttpProblem(409, code, reason, { session });

/** The value, or the answer that there is no such thing. */
export function found<Value>(value: Value | undefined, what: string): Value {
  if (value === undefined) throw notFound(what);
  return value;
}

/** gRPC's DEADLINE_EXCEEDED, RESOURCE_EXHAUSTED and UNAVAILABLE. */
const TEMPORAL_AWAY: unknown[] = [4, 8, 14];

type Thrown = Error & { code?: unknown; status?: number; problems?: Problem['problems'] };

/** The status of each error that has a code, and what the API calls it where that is another word. */
const ANSWERS: Partial<Record<ErrorCode, [status: number, code?: string]>> = {
  usage: [400, 'invalid-request'],
  'bad-cursor': [400, 'invalid-request'],
  'auth.invalid': [401],
  'auth.expired': [401],
  'auth.changed': [401],
  'auth.disabled': [401],
  'auth.no-role': [403],
  'auth.unavailable': [503, 'unavailable'],
  forbidden: [403],
  'not-found': [404],
  'name-taken': [409],
  'slot-taken': [409],
  'key-taken': [409],
  'mapping.refused': [409, 'bad-mapping'],
  'mending.refused': [409, 'bad-mending'],
  'mending.stale': [409, 'stale-cell'],
  'engine-changed': [410],
  'contract.invalid': [422, 'invalid-contract'],
  'limit.time': [422],
  'limit.memory': [422],
  'package.damaged': [500, 'damaged-artifact'],
  'workflow-lost': [500],
};

export function problemOf(thrown: unknown, request?: string): Problem {
  if (thrown instanceof HttpProblem) return thrown.problem;
  const error: Thrown = thrown instanceof Error ? thrown : new Error(String(thrown));
  const as = (status: number, code: unknown, detail = error.message) =>
    new HttpProblem(status, String(code), detail, { problems: error.problems }).problem;
  const codes = [error.code, (error.cause as Thrown | undefined)?.code];
  const answer = error instanceof CodedError ? ANSWERS[error.code] : undefined;
  if (answer) return as(answer[0], answer[1] ?? error.code);
  if (error.code === 'ABORT_ERR' || error.code === DOMException.ABORT_ERR) {
    return as(503, 'unavailable', 'The server is stopping. Try again in a moment.');
  }
  // Express's own refusals, of a path that does not decode or of a body that is not JSON.
  if ((error instanceof URIError || 'expose' in error) && error.status! < 500) {
    return as(error.status!, 'invalid-request', `The request cannot be read: ${error.message}.`);
  }
  if (codes.includes('ENOSPC')) return as(507, 'disk-full', "The server's disk is full. Nothing was changed.");
  if (codes.some((code) => TEMPORAL_AWAY.includes(code))) {
    return as(503, 'unavailable', 'Temporal does not answer. Try again in a moment.');
  }
  const place = request ? ` under request ${request}` : '';
  return as(500, 'fault', `Something went wrong on the server. Its log has the cause${place}.`);
}
