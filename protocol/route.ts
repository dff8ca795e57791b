import type { z } from 'zod';
import { type Role, STAFF } from '../domain/people/grant.ts';

export const API_PREFIX = '/api/v1';

/** The build writes the OpenAPI document beside the program, since making it would hold up the API. */
export const openApiFile = (hasSignIn: boolean) => `openapi-${hasSignIn ? 'sign-in' : 'open'}.json`;

/** The header in which a console's tab sends the `viewer` of the status that it shows. */
export const VIEWER_HEADER = 'waybill-viewer';

export { type Role, STAFF };

/** All who work on deliveries, which a reader does not. Suppliers are further held to their own. */
export const PARTICIPANTS: readonly Role[] = ['supplier', ...STAFF];
export const SENDERS: readonly Role[] = ['supplier', 'steward', 'admin'];
export const STEWARDS: readonly Role[] = ['steward', 'admin'];
export const APPROVERS: readonly Role[] = ['approver', 'admin'];
export const ADMINS: readonly Role[] = ['admin'];

export const MEDIA = {
  bytes: 'application/octet-stream',
  csv: 'text/csv',
  pem: 'application/x-pem-file',
  xlsx: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet',
  zip: 'application/zip',
} as const;

export const REDIRECT = 'redirect';

/** The name of a multipart file. `file:SOURCE` gives the file to that source. */
export const FILE_PART = 'file';

/** One operation of the API. The server, the OpenAPI document and the client are all made from these. */
export interface Route {
  method: 'GET' | 'POST';
  /** Below `API_PREFIX`, with `{name}` for each of `params`. */
  path: string;
  summary: string;
  description?: string;
  roles: readonly Role[] | 'public';
  params?: z.ZodObject;
  query?: z.ZodObject;
  /** A JSON body. */
  body?: z.ZodObject;
  /** The text fields of a multipart body that also carries files. */
  form?: z.ZodObject;
  /** Takes an `Idempotency-Key` header. */
  idempotent?: true;
  /** The JSON that it answers, the media type of the file that it sends, or `REDIRECT`. */
  response: z.ZodType | string;
  /** What each status of success means, where there is more than 200. */
  statuses?: Record<number, string>;
}

type Part<R, Key extends keyof Route, Side extends 'input' | 'output'> =
  R extends Record<Key, infer Schema extends z.ZodObject>
    ? Side extends 'input'
      ? z.input<Schema>
      : z.output<Schema>
    : unknown;

type Parts<R, Side extends 'input' | 'output'> = Part<R, 'params', Side> &
  Part<R, 'query', Side> &
  Part<R, 'body', Side> &
  Part<R, 'form', Side>;

/** A route's parameters and the fields of its body, in one object. */
export type Given<R> = Parts<R, 'input'>;
export type Parsed<R> = Parts<R, 'output'>;
export type Answer<R> = R extends { response: infer Schema extends z.ZodType } ? z.output<Schema> : never;
