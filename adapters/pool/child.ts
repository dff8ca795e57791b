import { type ChildProcess, fork } from 'node:child_process';
import type { Socket } from 'node:net';
import { getHeapStatistics } from 'node:v8';
import { CodedError } from '../../domain/errors.ts';
import type { JobOptions } from '../../engines/base/job/index.ts';
import { ALARM_DESCRIPTOR, type FromChild, type ToChild } from './protocol.ts';

export interface ChildOptions {
  /** The module that calls `serveJobs`. */
  entry: string | URL;
  args?: string[];
  env?: Record<string, string | undefined>;
  /** Given to that module, as JSON. */
  setup: unknown;
  memoryMb: number;
  /** How long one rule, transformer or set of shapes may take. */
  limitSeconds: number;
}

/** The heap's limit must lie above the cap, so that the watchdog, which can say what happened, comes first. */
const heapFlags = (memoryMb: number) =>
  process.execArgv.length === 0 && getHeapStatistics().heap_size_limit > memoryMb * 2 ** 20
    ? []
    : [`--max-old-space-size=${memoryMb * 2}`];

/**
 * Before Node 24, V8 has only its slow optimizing compiler, which takes a third of the processor's time in a job of one
 * second. Most of that goes into inlining long functions, without which the hot loops are as fast.
 */
const COMPILER_FLAGS = Number.parseInt(process.versions.node, 10) < 24 ? ['--max-inlined-bytecode-size=60'] : [];

/**
 * A job's heap is small beside the buffers that it writes, so from V8's usual start it would be marked again and again.
 * Turning incremental marking off cures that too, but makes WebAssembly several times slower as its memory grows.
 */
const firstHeapFlag = (memoryMb: number) => `--initial-old-space-size=${Math.ceil(Math.min(memoryMb / 32, 128))}`;

/** One process, which runs one job at a time. While it is idle it does not keep its parent alive, and ends with it. */
export class Child {
  residentBytes = 0;
  private readonly process: ChildProcess;
  private readonly ended: Promise<string>;
  private outOfMemory = false;

  constructor(private readonly options: ChildOptions) {
    this.process = fork(options.entry, options.args ?? [], {
      execArgv: [...heapFlags(options.memoryMb), ...COMPILER_FLAGS, firstHeapFlag(options.memoryMb)],
      env: options.env,
      stdio: ['ignore', 'ignore', 'pipe', 'ipc', 'pipe'],
    });
    // If it shared the parent's standard error, whoever reads that would wait until its memory had been given back.
    this.process.stderr?.on('data', (text) => process.stderr.write(text));
    this.process.stdio[ALARM_DESCRIPTOR]?.on('data', () => {
      this.outOfMemory = true;
    });
    this.ended = new Promise((resolve) => {
      this.process.on('close', (code, signal) => resolve(signal ?? `exit code ${code}`));
      this.process.on('error', (error) => resolve(error.message));
    });
    this.send({ setup: options.setup, memoryMb: options.memoryMb });
    this.waitFor(false);
  }

  get isAlive(): boolean {
    return this.process.connected && !this.process.killed;
  }

  run(job: string, input: unknown, { signal, onProgress }: JobOptions): Promise<unknown> {
    const { promise, resolve, reject } = withResolvers();
    const { limitSeconds, memoryMb } = this.options;
    let timer: NodeJS.Timeout | undefined;
    let doing = 'This step';
    const stop = (reason: unknown) => {
      reject(reason);
      this.process.kill('SIGKILL');
    };
    const onAbort = () => stop(signal!.reason);
    const onMessage = (message: FromChild) => {
      if (message.kind === 'progress') onProgress?.(message.progress);
      else if (message.kind === 'failed') reject(revived(message));
      else if (message.kind === 'done') {
        this.residentBytes = message.residentBytes;
        resolve(message.result);
      } else {
        clearTimeout(timer);
        doing = message.what ?? 'This step';
        if (message.what === null) return;
        const tooLong = `${doing} took more than ${limitSeconds} s. Simplify it, or raise WAYBILL_TIME_LIMIT_SECONDS`;
        timer = setTimeout(() => stop(new CodedError('limit.time', tooLong)), limitSeconds * 1000);
      }
    };
    const onClose = async () => {
      const tooLarge = `${doing} needed more than ${memoryMb} MB. Send less at once, or raise WAYBILL_MEMORY_LIMIT_MB`;
      const how = await this.ended;
      reject(this.outOfMemory ? new CodedError('limit.memory', tooLarge) : new Error(`A job's process ended (${how})`));
    };
    signal?.addEventListener('abort', onAbort);
    this.process.on('message', onMessage).on('close', onClose).on('error', onClose);
    this.waitFor(true);
    this.send({ job, input });
    return promise.finally(() => {
      this.waitFor(this.process.killed);
      clearTimeout(timer);
      signal?.removeEventListener('abort', onAbort);
      this.process.off('message', onMessage).off('close', onClose).off('error', onClose);
    });
  }

  async end(): Promise<void> {
    this.waitFor(true);
    this.process.kill('SIGKILL');
    await this.ended;
  }

  private waitFor(isAwaited: boolean): void {
    const { channel, stderr, stdio } = this.process;
    for (const handle of [this.process, channel, stderr as Socket, stdio[ALARM_DESCRIPTOR] as Socket])
      handle?.[isAwaited ? 'ref' : 'unref']();
  }

  private send(message: ToChild): void {
    this.process.send(message);
  }
}

/** An error loses its class between processes. Its code and other fields come through. */
const revived = ({ error, coded }: FromChild & { kind: 'failed' }): Error =>
  Object.assign(Object.setPrototypeOf(new Error(), (coded ? CodedError : Error).prototype), error);

/** `Promise.withResolvers`, which Node 20 lacks. */
function withResolvers() {
  let resolve!: (result: unknown) => void;
  let reject!: (reason: unknown) => void;
  const promise = new Promise((...settlers) => {
    [resolve, reject] = settlers;
  });
  return { promise, resolve, reject };
}
