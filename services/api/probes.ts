// What an orchestrator and Prometheus ask of a process.
import { type RequestHandler, Router } from 'express';
import type { Telemetry } from '../telemetry.ts';

/** `check` throws if something that the process needs is away. */
export function probes({ log, closing }: Telemetry & { closing: AbortSignal }, check: () => Promise<unknown>): Router {
  return Router()
    .get('/healthz', (_request, response) => void response.json({ status: 'alive' }))
    .get('/readyz', async (_request, response) => {
      try {
        closing.throwIfAborted();
        await check();
        response.json({ status: 'ready' });
      } catch (error) {
        log.warn({ cause: (error as Error).message }, 'Not ready');
        response.status(503).json({ status: 'not ready' });
      }
    });
}

export const metricsHandler =
  ({ registry }: Telemetry): RequestHandler =>
  async (_request, response) => {
    response.type(registry.contentType).send(await registry.metrics());
  };
