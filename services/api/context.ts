import type { Request, Response } from 'express';
import type { JsonFile } from '../../app/json-file.ts';
import type { Identity } from '../../app/people/identity.ts';
import type { Sessions } from '../../app/sessions/index.ts';
import type { SessionView } from '../../domain/session/view.ts';
import type { Answer, Operation, Parsed, REDIRECT, Routes } from '../../protocol/index.ts';
import type { Config } from '../config.ts';
import type { Resources } from '../resources.ts';
import type { Caller } from './caller.ts';
import type { Download } from './download.ts';
import type { Upload } from './multipart.ts';

export interface Api extends Resources {
  config: Config;
  sessions: Sessions;
  identity?: Identity;
  /** Aborts when the process begins to shut down. */
  closing: AbortSignal;
}

/** A request that has been authorised and validated. */
export interface Call<Input = unknown> {
  api: Api;
  caller: Caller;
  input: Input;
  /** They are removed when the handler ends, unless it has moved them into the store. */
  uploads: Upload[];
  /** The session in the path, read at most once. */
  session(): Promise<SessionView>;
  /** Aborts when the client has gone, or the process begins to shut down. */
  signal: AbortSignal;
  request: Request;
  /** For a status other than 200, and for headers. */
  response: Response;
}

export type CallOf<Name extends Operation> = Call<Parsed<Routes[Name]>>;

type Reply<Route extends Routes[Operation]> = Route['response'] extends typeof REDIRECT
  ? string
  : Route['response'] extends string
    ? Download
    : Answer<Route> | JsonFile<Answer<Route>>;

export type Handlers = { [Name in Operation]: (call: CallOf<Name>) => Promise<Reply<Routes[Name]>> };
