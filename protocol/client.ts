// A typed client for Node and the browser, made from the table of routes.
import { type Answer, API_PREFIX, FILE_PART, type Given, type Route } from './route.ts';
import { type Operation, type Routes, routes } from './routes/index.ts';
import type { Problem } from './schemas/problem.ts';

export interface UploadFile {
  name: string;
  /** A `File`, or in Node the result of `openAsBlob`, is streamed from disk. */
  content: Blob;
  source?: string;
}

export type Fetch = (url: string, init: RequestInit) => Promise<Response>;

export interface CallOptions {
  signal?: AbortSignal;
  idempotencyKey?: string;
  /** Sends this one request another way, such as one that reports the progress of an upload. */
  fetch?: Fetch;
}

export type Input<Name extends Operation> = Given<Routes[Name]> &
  (Routes[Name] extends { form: object } ? { files: UploadFile[] } : unknown);

/** A download is answered with the response itself, so that its body can be streamed. */
export type Output<Name extends Operation> = Routes[Name]['response'] extends string ? Response : Answer<Routes[Name]>;

type Call<Name extends Operation> =
  object extends Input<Name>
    ? (input?: Input<Name>, options?: CallOptions) => Promise<Output<Name>>
    : (input: Input<Name>, options?: CallOptions) => Promise<Output<Name>>;

export type Client = { [Name in Operation]: Call<Name> } & {
  /** The address of a GET route, for a link. */
  url<Name extends Operation>(operation: Name, input: Input<Name>): string;
};

/** The server answered with a problem. A server that cannot be reached is the `TypeError` of `fetch`. */
export class ApiError extends Error {
  override name = 'ApiError';

  constructor(readonly problem: Problem) {
    super(problem.detail);
  }
}

type Fields = Record<string, unknown>;

/** Without `baseUrl`, it calls the origin of the page. */
export function createClient(setup: { baseUrl?: string; token?: string; fetch?: Fetch } = {}): Client {
  const root = `${(setup.baseUrl ?? '').replace(/\/$/, '')}${API_PREFIX}`;

  async function call(route: Route, input: Fields = {}, options: CallOptions = {}) {
    const { address, rest } = locate(route, input);
    const headers: Record<string, string> = {};
    if (setup.token) headers.authorization = `Bearer ${setup.token}`;
    if (options.idempotencyKey) headers['idempotency-key'] = options.idempotencyKey;
    if (route.body) headers['content-type'] = 'application/json';
    const body = route.form ? formOf(rest) : route.body && JSON.stringify(rest);
    const send = options.fetch ?? setup.fetch ?? fetch;
    // To follow a redirect, fetch would keep a copy of the whole upload in memory.
    const init = { method: route.method, headers, body, signal: options.signal, redirect: 'error' } as const;
    const response = await send(root + address, init);
    if (!response.ok) throw new ApiError(await problemOf(response));
    return typeof route.response === 'string' ? response : response.json();
  }

  const calls = Object.entries(routes).map(([operation, route]) => [operation, call.bind(null, route)]);
  const url = (operation: Operation, input?: Fields) => root + locate(routes[operation], input ?? {}).address;
  return { ...Object.fromEntries(calls), url };
}

function locate(route: Route, input: Fields): { address: string; rest: Fields } {
  const rest = Object.fromEntries(Object.entries(input).filter(([key]) => !route.path.includes(`{${key}}`)));
  const path = route.path.replace(/\{(\w+)\}/g, (_, key) => encodeURIComponent(String(input[key])));
  const query = route.method === 'GET' ? String(new URLSearchParams(pairsOf(rest))) : '';
  return { address: query === '' ? path : `${path}?${query}`, rest };
}

const pairsOf = (fields: Fields) =>
  Object.entries(fields).flatMap(([key, value]) => [value ?? []].flat().map((each) => [key, String(each)]));

function formOf({ files, ...fields }: Fields): FormData {
  const form = new FormData();
  for (const [key, value] of pairsOf(fields)) form.append(key!, value!);
  for (const { name, content, source } of files as UploadFile[]) {
    form.append(source === undefined ? FILE_PART : `${FILE_PART}:${source}`, content, name);
  }
  return form;
}

async function problemOf(response: Response): Promise<Problem> {
  if (response.headers.get('content-type')?.startsWith('application/problem+json')) return response.json();
  const { status, statusText: title } = response;
  return { status, title, code: 'unexpected-answer', detail: `The answer was ${status} ${title}, and not Waybill's.` };
}
