// Loaded into a server before its program. It notes each turn of the event loop that takes long, by the clock and by
// the time that the thread has spent on a core, which other work on the machine does not stretch. Linux only.
import { appendFileSync, readFileSync } from 'node:fs';
import { isMainThread } from 'node:worker_threads';

const EVERY_MS = 5;
const NOTED_MS = 15;

const now = () => [performance.now(), Number(readFileSync('/proc/thread-self/schedstat', 'utf8').split(' ')[0]) / 1e6];

if (isMainThread && process.argv.includes('serve')) {
  let last = now();
  setInterval(() => {
    const [clock, core] = now();
    if (clock - last[0] > NOTED_MS) appendFileSync(process.env.BLOCKS_FILE, `${clock - last[0]} ${core - last[1]}\n`);
    last = [clock, core];
  }, EVERY_MS).unref();
}
