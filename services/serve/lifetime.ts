// A process's parts are stopped in the reverse of the order in which they started, however it ends.

export interface Lifetime {
  /** Aborts when the process begins to stop. */
  closing: AbortSignal;
  onStop(stop: () => unknown): void;
  /** Ends the process with this part's error, if it fails. */
  dependOn(part: Promise<unknown>): void;
}

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const INTERRUPTED = 130;
/** npm hands on the Ctrl-C that the terminal has already sent, so one press can arrive twice. */
const ECHO_MS = 1000;
const LINGER_MS = 1000;

/** Runs until a signal or a failure. A second signal does not wait for work in hand. */
export async function live(start: (lifetime: Lifetime) => Promise<void>): Promise<void> {
  const stops: (() => unknown)[] = [];
  const closing = new AbortController();
  const failures: unknown[] = [];
  const closed = new Promise((resolve) => closing.signal.addEventListener('abort', resolve));
  const fail = (error: unknown) => {
    failures.push(error);
    closing.abort();
  };
  let firstSignal: number | undefined;
  for (const signal of SIGNALS) {
    process.on(signal, () => {
      firstSignal ??= Date.now();
      if (Date.now() - firstSignal > ECHO_MS) process.exit(INTERRUPTED);
      closing.abort();
    });
  }
  await start({
    closing: closing.signal,
    onStop: (stop) => void stops.unshift(stop),
    dependOn: (part) => void part.catch(fail),
  }).catch(fail);
  await closed;
  for (const stop of stops) await Promise.resolve().then(stop).catch(fail);
  // A part that failed halfway through its start can leave something open, such as the Temporal SDK's runtime.
  setTimeout(() => process.exit(), LINGER_MS).unref();
  if (failures.length > 0) throw failures[0];
}
