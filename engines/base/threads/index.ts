// Work on another core. A thread lives in the process of its caller, so the pool's limits on time and memory hold it
// too, and it serves one call, so its memory is given back as soon as it has answered.
import { availableParallelism } from 'node:os';
import { parentPort, type TransferListItem, Worker, workerData } from 'node:worker_threads';
import { CodedError } from '../../../domain/errors.ts';

/** Work on fewer bytes than this is done before a thread has started and warmed up. */
const WORTH_A_THREAD_BYTES = 4 * 2 ** 20;

/** Smaller buffers are copied, since they may be slices of Node's shared pool, which cannot be given away. */
const MOVED_BYTES = 1 << 16;

interface ThreadOptions {
  /** The size of what the call works on. */
  bytes: number;
  /** Buffers and ports of the input that are moved and not copied. The caller must not use them again. */
  transfer?: TransferListItem[];
}

interface Threaded<Input, Output> {
  (input: Input, options: ThreadOptions): Promise<Output>;
  /** Starts the thread of a call that is soon to come, so that the call need not wait while it loads. */
  prepare(options: Pick<ThreadOptions, 'bytes'>): void;
  /** Without them, even large work is done in place. */
  hasThreads: boolean;
}

interface Thread<Output> {
  worker: Worker;
  output: Promise<Output>;
}

type Answer<Output> = { output: Output } | Pick<CodedError, 'code' | 'message'>;

/**
 * Makes a function that runs `work` on a thread of its own where that pays, and otherwise in place.
 *
 * Call it at the top level of a file named `*.thread.ts`, with that file's `import.meta.url` and a name that no other
 * has. The build gives such a file a chunk that holds only what it needs, and a thread starts by loading that chunk.
 * Input and output must be plain data, in which a `Buffer` arrives as a `Uint8Array`. The typed arrays of the output
 * are moved.
 */
export function threaded<Input, Output>(
  module: string,
  name: string,
  work: (input: Input) => Output | Promise<Output>,
): Threaded<Input, Output> {
  if (workerData?.threaded === name) parentPort!.once('message', (input) => answer(() => work(input)));
  // A thread cannot load TypeScript, so sources that have not been built do all their work in place.
  const hasThreads = !module.endsWith('.ts') && availableParallelism() > 1;
  const pays = (bytes: number) => hasThreads && bytes >= WORTH_A_THREAD_BYTES;
  let prepared: Thread<Output> | undefined;
  async function call(input: Input, { bytes, transfer }: ThreadOptions): Promise<Output> {
    if (!pays(bytes)) return work(input);
    const { worker, output } = prepared ?? start<Output>(module, name);
    prepared = undefined;
    worker.postMessage(input, transfer);
    worker.ref();
    return output;
  }
  function prepare({ bytes }: Pick<ThreadOptions, 'bytes'>): void {
    if (pays(bytes)) prepared ??= start(module, name);
  }
  return Object.assign(call, { hasThreads, prepare });
}

/** Until it is given its input, the thread does not keep the process alive. */
function start<Output>(module: string, name: string): Thread<Output> {
  const worker = new Worker(new URL(module), { workerData: { threaded: name } });
  const output = new Promise<Output>((resolve, reject) => {
    worker
      .once('message', (given: Answer<Output>) =>
        'output' in given
          ? resolve(given.output)
          : reject(Object.assign(new CodedError(given.code, given.message), given)),
      )
      .once('error', reject)
      .once('exit', (code) => reject(new Error(`A thread ended without an answer (exit code ${code})`)));
  });
  // A failure is raised by the call that takes this thread; until then it must not count as unhandled.
  output.catch(() => {});
  worker.unref();
  return { worker, output };
}

/** An error loses its class between threads, so one with a code is sent as an answer, with its fields. Any other ends the thread. */
async function answer(work: () => unknown): Promise<void> {
  try {
    const output = await work();
    parentPort!.postMessage({ output }, [...new Set(buffersIn(output))]);
  } catch (error) {
    if (!(error instanceof CodedError)) throw error;
    parentPort!.postMessage({ ...error, message: error.message });
  }
}

function buffersIn(value: unknown): ArrayBuffer[] {
  if (typeof value !== 'object' || value === null) return [];
  if (!ArrayBuffer.isView(value)) return Object.values(value).flatMap(buffersIn);
  const { buffer } = value;
  return buffer instanceof ArrayBuffer && buffer.byteLength >= MOVED_BYTES ? [buffer] : [];
}
