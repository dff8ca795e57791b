import { randomUUID } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import express, { type ErrorRequestHandler, type Express, type RequestHandler } from 'express';
import helmet from 'helmet';
import { API_PREFIX, openApiFile } from '../../protocol/index.ts';
import { callerOf } from './caller.ts';
import { consolePages, POLICY } from './console.ts';
import type { Api } from './context.ts';
import { ownOriginOnly } from './origin.ts';
import { metricsHandler, probes } from './probes.ts';
import { forbidden, notFound, problemOf } from './problem.ts';
import { apiRouter } from './router.ts';

export function createApp(api: Api): Express {
  const { http } = api.config;
  const app = express().set('etag', false).set('query parser', false);
  app.use(
    helmet({
      contentSecurityPolicy: { useDefaults: false, directives: POLICY },
      strictTransportSecurity: http.publicUrl?.startsWith('https:') ? { includeSubDomains: false } : false,
      // Under "no-referrer", a browser may send "Origin: null" with the console's own requests.
      referrerPolicy: { policy: 'same-origin' },
    }),
  );
  // Probes and scrapers call by whatever address the process happens to have.
  app.use(probes(api, () => Promise.all([api.sessions.ping(), api.store.list('contracts')])));
  app.get('/metrics', api.identity ? adminOnly(api) : ownOriginOnly(http), metricsHandler(api));
  app.use('/api', observed(api));
  app.use(ownOriginOnly(http));
  app.get(`${API_PREFIX}/openapi.json`, async (_request, response) => {
    response.type('json').send(await readFile(new URL(openApiFile(api.identity !== undefined), import.meta.url)));
  });
  app.use(API_PREFIX, apiRouter(api));
  app.use(consolePages());
  app.use(({ path }) => {
    throw notFound(`route ${path}. See ${API_PREFIX}/openapi.json`);
  });
  return app.use(answerProblem(api));
}

const adminOnly =
  ({ identity }: Api): RequestHandler =>
  async (request, _response, next) => {
    if (!(await callerOf(request, identity)).roles.includes('admin')) throw forbidden('This needs the role admin.');
    next();
  };

function observed({ log, timer }: Api): RequestHandler {
  const seconds = timer('waybill_http_request_seconds', 'Time to answer a request.', ['operation', 'status']);
  return ({ method }, response, next) => {
    const started = performance.now();
    response.locals.request = randomUUID();
    response.set({ 'x-request-id': response.locals.request, 'cache-control': 'no-store' }).on('close', () => {
      const ms = performance.now() - started;
      const status = response.writableFinished ? response.statusCode : 499;
      seconds.observe({ operation: response.locals.operation ?? 'other', status }, ms / 1000);
      // An open console reads all the time.
      const level = method === 'GET' && status < 400 ? 'debug' : 'info';
      log[level]({ ...response.locals, status, ms: Math.round(ms) }, 'Request');
    });
    next();
  };
}

const answerProblem =
  ({ log }: Api): ErrorRequestHandler =>
  (error, request, response, _next) => {
    const problem = problemOf(error, response.locals.request);
    const isAbandoned =
      request.socket.destroyed && ['ABORT_ERR', 20, 'ERR_STREAM_PREMATURE_CLOSE'].includes(error?.code);
    response.locals.code = problem.code;
    if (problem.status >= 500 && !isAbandoned) log.error({ ...response.locals, err: error }, 'A request failed');
    if (response.headersSent || response.destroyed) return void response.destroy();
    if (problem.status === 401) response.set('www-authenticate', 'Bearer');
    if (problem.status === 503) response.set('retry-after', '1');
    response.status(problem.status).type('application/problem+json').json(problem);
  };
