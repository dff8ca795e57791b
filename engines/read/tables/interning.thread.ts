// Parsing a file and interning its cells take about as long as each other, so a large file has a core for each.
import { on } from 'node:events';
import { MessageChannel, type MessagePort } from 'node:worker_threads';
import { threaded } from '../../base/threads/index.ts';
import { type Interner, revivedBatch, revivedInterner } from './interner.ts';

/** What the thread has done so far, as positions in memory that both threads see. */
const [BATCHES, TEXT_BYTES] = [0, 1];

/** With so many batches under way the reader pauses, so that they do not pile up in memory. */
const MOST_UNDER_WAY = 32;
/** The pause has an end, since a reader that never yields would not hear that the thread has failed. */
const PAUSE_MS = 100;

interface Interning {
  interner: Interner;
  /** It gives batch after batch, and then null. */
  port: MessagePort;
  done: Int32Array;
}

const intern = threaded(import.meta.url, 'interning', async ({ port, done, ...given }: Interning) => {
  const interner = revivedInterner(given.interner);
  for await (const [batch] of on(port, 'message')) {
    if (batch === null) break;
    interner.add(revivedBatch(batch));
    Atomics.store(done, TEXT_BYTES, interner.textBytes);
    Atomics.add(done, BATCHES, 1);
    Atomics.notify(done, BATCHES);
  }
  return interner;
});

/** Stands in for an interner that is at work on another thread. */
export interface InternerAway extends Pick<Interner, 'add' | 'textBytes'> {
  /** Ends the thread, so it must be called whatever happens. */
  takeBack(): Promise<Interner>;
}

/** Gives nothing where there is no other core to work on. */
export function handOver(interner: Interner): InternerAway | undefined {
  if (!intern.hasThreads) return undefined;
  const { port1: sender, port2: port } = new MessageChannel();
  const done = new Int32Array(new SharedArrayBuffer(2 * Int32Array.BYTES_PER_ELEMENT));
  const ending = intern({ interner, port, done }, { bytes: Number.POSITIVE_INFINITY, transfer: [port] });
  let sent = 0;
  return {
    add(batch) {
      sender.postMessage(batch);
      const finished = Atomics.load(done, BATCHES);
      if (++sent - finished > MOST_UNDER_WAY) Atomics.wait(done, BATCHES, finished, PAUSE_MS);
    },
    get textBytes() {
      return Atomics.load(done, TEXT_BYTES);
    },
    async takeBack() {
      sender.postMessage(null);
      return revivedInterner(await ending.finally(() => sender.close()));
    },
  };
}
