// Logs and metrics. Neither ever holds delivered content, so a request is known by its operation and not by its URL.
import { type Logger, pino } from 'pino';
import { collectDefaultMetrics, Histogram, Registry } from 'prom-client';

export interface Telemetry {
  log: Logger;
  registry: Registry;
  /** A histogram of seconds. */
  timer<Label extends string>(name: string, help: string, labelNames: Label[]): Histogram<Label>;
}

const BUCKETS = [0.005, 0.025, 0.1, 0.25, 1, 2.5, 10, 30, 120, 600];

export function openTelemetry(level: string): Telemetry {
  const formatters = { level: (label: string) => ({ level: label }) };
  const log = pino({ level, formatters, timestamp: pino.stdTimeFunctions.isoTime }, process.stderr);
  const registry = new Registry();
  collectDefaultMetrics({ register: registry, eventLoopMonitoringPrecision: 100 });
  return {
    log,
    registry,
    timer: (name, help, labelNames) =>
      new Histogram({ name, help, labelNames, buckets: BUCKETS, registers: [registry] }),
  };
}
