// The child's side of the pool.

import { Worker } from 'node:worker_threads';
import { CodedError } from '../../domain/errors.ts';
import type { JobContext, JobTable } from '../../engines/base/job/index.ts';
import { ALARM_DESCRIPTOR, type FromChild, type ToChild } from './protocol.ts';

/**
 * V8's heap limit covers neither typed arrays nor WebAssembly, and a busy main thread can watch nothing. So a thread
 * watches the resident size. It also ends a child whose parent was killed, which would otherwise work on for nobody.
 */
const WATCHDOG = `
  const { capBytes, parent } = require('node:worker_threads').workerData;
  setInterval(() => {
    const over = process.memoryUsage.rss() > capBytes;
    if (over) require('node:fs').writeSync(${ALARM_DESCRIPTOR}, 'memory');
    if (over || process.ppid !== parent) process.kill(process.pid, 'SIGKILL');
  }, 50);`;

const send = (message: FromChild) => void process.send!(message);

/** The limited work that is under way. The parent has one clock, which runs for the latest. */
const underWay: { what: string; eachStep?: boolean }[] = [];
const restartClock = () => send({ kind: 'limited', what: underWay.at(-1)?.what ?? null });

const context: JobContext = {
  progress(progress) {
    send({ kind: 'progress', progress });
    if (underWay.at(-1)?.eachStep) restartClock();
  },
  async limited(what, work, options) {
    const entry = { what, ...options };
    underWay.push(entry);
    restartClock();
    try {
      return await work();
    } finally {
      underWay.splice(underWay.indexOf(entry), 1);
      restartClock();
    }
  },
};

export function serveJobs<Setup>(jobsFor: (setup: Setup) => JobTable): void {
  let jobs: JobTable;
  // Ctrl-C reaches the whole process group. The parent decides when its children end.
  process.on('SIGINT', () => {});
  process.on('disconnect', () => process.exit());
  process.on('message', async (message: ToChild) => {
    if ('setup' in message) {
      const workerData = { capBytes: message.memoryMb * 2 ** 20, parent: process.ppid };
      new Worker(WATCHDOG, { eval: true, workerData, execArgv: [], stdout: true, stderr: true }).unref();
      jobs = jobsFor(message.setup as Setup);
      return;
    }
    try {
      const result = await jobs[message.job]!(message.input as never, context);
      send({ kind: 'done', result, residentBytes: process.memoryUsage.rss() });
    } catch (thrown) {
      const error = thrown instanceof Error ? thrown : new Error(String(thrown));
      const { message: text, stack } = error;
      send({ kind: 'failed', error: { ...error, message: text, stack }, coded: error instanceof CodedError });
    }
  });
}
