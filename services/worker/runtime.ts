import { makeTelemetryFilterString, Runtime, type Logger as SdkLogger } from '@temporalio/worker';
import type { Logger } from 'pino';

let current: Logger;
let isInstalled = false;

/** The SDK has one runtime for a process. It logs to the latest worker's log, and leaves signals to the caller. */
export function installRuntime(log: Logger): void {
  current = log;
  if (isInstalled) return;
  isInstalled = true;
  const filter = makeTelemetryFilterString({ core: 'ERROR', other: 'ERROR' });
  Runtime.install({ logger, shutdownSignals: [], telemetryOptions: { logging: { filter, forward: {} } } });
}

const write: SdkLogger['log'] = (level, message, meta = {}) => {
  // The SDK's own news of starting and stopping is of no use to an operator.
  const isChatter =
    (level === 'INFO' && meta.sdkComponent !== 'workflow') || message.startsWith('No workflows registered');
  const method = isChatter ? 'debug' : (level.toLowerCase() as Lowercase<typeof level>);
  if (!current.isLevelEnabled(method)) return;
  const { workflowId, activityType, attempt, error, action, actor, code } = meta;
  current[method]({ session: workflowId, activity: activityType, attempt, action, actor, code, err: error }, message);
};

const logger: SdkLogger = {
  log: write,
  trace: (message, meta) => write('TRACE', message, meta),
  debug: (message, meta) => write('DEBUG', message, meta),
  info: (message, meta) => write('INFO', message, meta),
  warn: (message, meta) => write('WARN', message, meta),
  error: (message, meta) => write('ERROR', message, meta),
};
