// Serves the table of routes. Every request passes the same gates in the same order, so no handler can forget one.

import { promisify } from 'node:util';
import express, { type Request, type Response, Router } from 'express';
import * as z from 'zod';
import { JsonFile } from '../../app/json-file.ts';
import type { SessionView } from '../../domain/session/view.ts';
import { type Operation, REDIRECT, type Route, routes } from '../../protocol/index.ts';
import { type Caller, callerOf, knownActor, mayCall, mayReach, mayUse, readableBy, roleNeeded } from './caller.ts';
import type { Api, Call } from './context.ts';
import { type Download, sendDownload, sendJsonFile } from './download.ts';
import { answerOfSession } from './earlier-runs.ts';
import { handlers } from './handlers/index.ts';
import { validate, validateInTurns, validateTexts } from './input.ts';
import { discard, readForm, type Upload } from './multipart.ts';
import { forbidden, found, HttpProblem, notFound } from './problem.ts';

const NOTHING = z.object({});
const STRANGER: Caller = { roles: [], contracts: [] };

const readJson = promisify(express.json({ limit: '1mb' }));
/** One command may bring tens of thousands of edits. */
const readMendings = promisify(express.json({ limit: '16mb' }));

export function apiRouter(api: Api): Router {
  const router = Router({ caseSensitive: true });
  const methods = new Map<string, string[]>();
  for (const [operation, route] of Object.entries<Route>(routes)) {
    const path = route.path.replace(/\{(\w+)\}/g, ':$1');
    methods.set(path, [...(methods.get(path) ?? []), route.method]);
    router[route.method === 'GET' ? 'get' : 'post'](path, (request, response) =>
      serve(api, operation as Operation, request, response),
    );
  }
  for (const [path, allowed] of methods) {
    router.all(path, (_request, response) => {
      response.set('allow', allowed.join(', '));
      throw new HttpProblem(405, 'invalid-request', `This route takes ${allowed.join(' or ')}.`);
    });
  }
  return router;
}

async function serve(api: Api, operation: Operation, request: Request, response: Response): Promise<void> {
  const route: Route = routes[operation];
  response.locals.operation = operation;
  const signal = whileWanted(api, response);

  const caller = route.roles === 'public' ? STRANGER : await callerOf(request, api.identity);
  response.locals.actor = caller.actor;
  if (!mayCall(caller, route)) throw forbidden(roleNeeded(route));

  const params: { session?: string; contract?: string } = validate(route.params ?? NOTHING, request.params);
  response.locals.session = params.session;
  let read: SessionView | undefined;
  const session = async () => {
    // A session that is at rest comes from the store, which costs Temporal nothing and needs no worker.
    const atOnce = { timeoutMs: 0, viewer: knownActor(caller) };
    read ??= readableBy(
      caller,
      found(await api.sessions.settled(params.session!, atOnce), `session ${params.session}`),
    );
    return read;
  };
  // What is not the caller's gets the same answer as what does not exist.
  if (params.contract !== undefined && !mayUse(caller, params.contract)) throw notFound(`contract ${params.contract}`);
  if (params.session !== undefined && isLimited(caller) && !mayReach(caller, route, await session())) {
    throw notFound(`session ${params.session}`);
  }

  let uploads: Upload[] = [];
  try {
    const input = { ...params, ...queryOf(route, request) };
    if (route.body) Object.assign(input, await validateInTurns(route.body, await bodyOf(route, request, response)));
    if (route.form) {
      const form = await readForm(api, request);
      uploads = form.uploads;
      Object.assign(input, validateTexts(route.form, form.fields));
    }
    const handle = handlers[operation] as (call: Call) => Promise<unknown>;
    const call = { api, caller, input, uploads, session, signal, request, response };
    // A handler takes the files of a form, so it cannot be given them twice.
    const reply = await (params.session && !route.form ? answerOfSession(params.session, call, handle) : handle(call));
    if (route.response === REDIRECT) response.redirect(303, reply as string);
    else if (typeof route.response === 'string') await sendDownload(response, route.response, reply as Download);
    else if (reply instanceof JsonFile) await sendJsonFile(response, reply.path);
    else response.json(reply);
  } finally {
    await discard(uploads);
  }
}

/** Not `AbortSignal.any`, which on Node 20 keeps a reference on `closing` for every request. */
function whileWanted({ closing }: Api, response: Response): AbortSignal {
  const wanted = new AbortController();
  const abort = () => wanted.abort();
  closing.addEventListener('abort', abort);
  response.on('close', () => {
    closing.removeEventListener('abort', abort);
    if (!response.writableFinished) abort();
  });
  return wanted.signal;
}

const isLimited = ({ roles, contracts }: Caller) => contracts !== undefined || roles.includes('supplier');

function queryOf(route: Route, { originalUrl }: Request): object {
  // The OIDC provider chooses what it sends back.
  if (route === routes.finishOidc) return {};
  return validateTexts(route.query ?? NOTHING, new URL(originalUrl, 'http://waybill').searchParams);
}

async function bodyOf(route: Route, request: Request, response: Response): Promise<unknown> {
  await (route === routes.mend ? readMendings : readJson)(request, response);
  if (request.body !== undefined) return request.body;
  if (request.headers['transfer-encoding'] === undefined && !Number(request.headers['content-length'])) return {};
  throw new HttpProblem(415, 'invalid-request', 'Send this with "Content-Type: application/json".');
}
