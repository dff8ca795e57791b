import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { startServer } from '../../test/support/server.ts';
import { printTable } from '../measure.ts';
import { milliseconds, type Server } from '../sessions/timing.ts';

/** Makes a request, reads its answer to the end, and adds a line to the table. */
export type Watch = <Answer>(what: string, request: () => Promise<Answer>) => Promise<Answer>;

const HEADER = ['Request', 'Time (ms)', 'Longest block (ms)', 'On a core (ms)', 'Peak memory of API and worker (MB)'];

/** Prints how long each request takes, and for how long at most it keeps the server from answering another. */
export async function watchRequests(
  folder: string,
  title: string,
  requests: (server: Server, watch: Watch) => Promise<void>,
): Promise<void> {
  const notes = join(folder, 'blocks.txt');
  writeFileSync(notes, '');
  const noted = () => readFileSync(notes, 'utf8').split('\n').slice(0, -1);
  const env = { NODE_OPTIONS: `--import ${new URL('probe.mjs', import.meta.url)}`, BLOCKS_FILE: notes };
  const server = await startServer({ data: join(folder, 'data'), env });
  const lines: string[][] = [];
  async function watch<Answer>(what: string, request: () => Promise<Answer>): Promise<Answer> {
    const earlier = noted().length;
    let answer!: Answer;
    const time = await milliseconds(async () => {
      answer = await request();
      if (answer instanceof Response) await answer.body?.pipeTo(new WritableStream());
    });
    // The last turn is noted only when it has ended.
    await sleep(50);
    const turns = noted().slice(earlier);
    const longest = (column: number) => Math.max(0, ...turns.map((turn) => Number(turn.split(' ')[column])));
    const peak = Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${server.pid()}/status`, 'utf8'))![1]) / 1024;
    lines.push([what, ...[time, longest(0), longest(1), peak].map((figure) => figure.toFixed(0))]);
    return answer;
  }
  try {
    await requests(server, watch);
  } finally {
    printTable(title, HEADER, lines);
    await server.stop();
  }
}
