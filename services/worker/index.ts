// A worker: the workflows and their activities, on the main task queue and on each side queue, or on some of them.
import { readFile } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { NativeConnection, Worker, type WorkerOptions } from '@temporalio/worker';
import type { Logger } from 'pino';
import { HEARTBEAT_MS } from '../../activities/heartbeat.ts';
import { createActivities, type Dependencies } from '../../activities/index.ts';
import type { Keys } from '../../adapters/identity/index.ts';
import { connectionOptions, namespaceOf, type TemporalConfig } from '../../adapters/temporal/index.ts';
import { openSessions } from '../../app/sessions/index.ts';
import { type SideQueue, sideQueueName } from '../../domain/work/task-queues.ts';
import { QUEUE_NAMES, type QueueName } from './queues.ts';
import { installRuntime } from './runtime.ts';

interface WorkerConfig
  extends Pick<Dependencies, 'store' | 'db' | 'outlets' | 'model' | 'dispatchPausesMs' | 'isMailOn'> {
  temporal: TemporalConfig;
  pool: { run: Dependencies['runJob']; size: number };
  /** By default, all of them. */
  queues?: readonly QueueName[];
  keys: Keys;
  /** On when sign-in is: a command that the API has not attested is refused. */
  requireAttestation: boolean;
  log: Logger;
  /** Without it, nothing is collected. */
  channels?: Pick<Dependencies['collecting'], 'file' | 'uploadBytes'>;
  onMeasure?(measure: Measure): void;
  /** How long work in hand may go on after `stop`. Then it is left to another worker. */
  drainMs?: number;
  /** The prebuilt workflows. By default they lie beside the program. */
  bundle?: string | URL;
}

/** One attempt at an activity. */
interface Measure {
  activity: string;
  seconds: number;
  ok: boolean;
}

interface RunningWorker {
  /** Takes no new work, and resolves when the work in hand has ended. */
  stop(): Promise<void>;
  /** Rejects if the worker fails. */
  stopped: Promise<void>;
}

/** A waiting session that is not among these is replayed when it is next needed. */
const CACHED_WORKFLOWS = 300;

/** How many activities of a side queue one worker takes at once. */
const SLOTS: Record<SideQueue, number> = { large: availableParallelism(), model: 16, outbound: 100, notify: 20 };

export async function startWorker(config: WorkerConfig): Promise<RunningWorker> {
  const { temporal, keys, requireAttestation, queues = QUEUE_NAMES, drainMs = 20_000 } = config;
  installRuntime(config.log);
  const code = await readFile(config.bundle ?? new URL('workflows.cjs', import.meta.url), 'utf8');
  const sessions = await openSessions({ ...config, keys: requireAttestation ? keys : undefined });
  // Messages hold references and counts, and are too short to repay their compression.
  const grpcCompression = { codec: 'none' } as const;
  const connection = await NativeConnection.connect({ ...(await connectionOptions(temporal)), grpcCompression });
  const activities = createActivities({
    ...config,
    runJob: config.pool.run,
    signingKey: keys.signingKey,
    poolSize: config.pool.size,
    collecting: { ...sessions.dependencies, uploadBytes: 0, ...config.channels },
    rerunSession: sessions.rerunSession,
    trySession: sessions.trySession,
    closeSuperseded: sessions.closeSuperseded,
    isAttested: requireAttestation
      ? (session, command, attestation) => keys.checkAttestation(session, command.action, command, attestation)
      : undefined,
  });

  const shared = {
    connection,
    namespace: namespaceOf(temporal),
    activities: measured(activities, config.onMeasure),
    shutdownGraceTime: drainMs,
    // A worker that has lost Temporal would otherwise try for ever to report its last results.
    shutdownForceTime: drainMs + 10_000,
    maxHeartbeatThrottleInterval: HEARTBEAT_MS,
  } satisfies Partial<WorkerOptions>;
  const mainWorker = () =>
    Worker.create({
      ...shared,
      taskQueue: sessions.taskQueue,
      workflowBundle: { code },
      maxCachedWorkflows: CACHED_WORKFLOWS,
      // A task that finds no poll waiting is first written to Temporal's database.
      maxConcurrentWorkflowTaskPolls: 50,
      maxConcurrentWorkflowTaskExecutions: 150,
      // How long a session waits for the worker that last had it, which may have crashed.
      stickyQueueScheduleToStartTimeout: '1 second',
    });
  const sideWorker = (sideQueue: SideQueue) =>
    Worker.create({
      ...shared,
      taskQueue: sideQueueName(sessions.taskQueue, sideQueue),
      maxConcurrentActivityTaskExecutions: SLOTS[sideQueue],
      maxConcurrentActivityTaskPolls: Math.min(SLOTS[sideQueue], 2),
    });
  const workers = await Promise.all(queues.map((name) => (name === 'main' ? mainWorker() : sideWorker(name))));

  const shutDown = () => {
    for (const worker of workers) if (worker.getState() === 'RUNNING') worker.shutdown();
  };
  // If one of them fails, the others stop too, so that the process can be restarted whole.
  const stopped = Promise.allSettled(workers.map((worker) => worker.run().finally(shutDown))).then(async (ends) => {
    await Promise.allSettled([connection.close(), sessions.close()]);
    for (const end of ends) if (end.status === 'rejected') throw end.reason;
  });
  return {
    stopped,
    stop() {
      shutDown();
      return stopped;
    },
  };
}

function measured(
  activities: Record<string, (...args: never[]) => Promise<unknown>>,
  report: WorkerConfig['onMeasure'],
) {
  if (!report) return activities;
  const entries = Object.entries(activities).map(([activity, run]) => [
    activity,
    (...args: never[]) => {
      const started = performance.now();
      const end = (ok: boolean) => () => report({ activity, seconds: (performance.now() - started) / 1000, ok });
      const result = run(...args);
      result.then(end(true), end(false));
      return result;
    },
  ]);
  return Object.fromEntries(entries);
}
