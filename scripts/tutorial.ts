// Runs the commands of docs/tutorial.md, and holds what they print to what the page shows.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';

/** A block of commands, and its output if the page shows it. */
const STEP = /^```sh\n(?<commands>[\s\S]*?)^```\n(?:\n```text\n(?<shown>[\s\S]*?)^```)?/gm;

/** Session ids, hashes and times, which differ from run to run. */
const VARYING = /\b(?=[a-z]*\d)(?:[0-9a-z]{12}|[0-9a-f]{64})\b|\b\d{4}-\d\d-\d\dT[\d:.]+Z/g;

/** A list of sessions ends each line with an age. */
const withoutAges = (output: string) => output.replace(/ \d+ (?:s|min)$/gm, '');

/** `env` must have `waybill` on its PATH, and name a server with no data. Returns how many blocks were run. */
export async function runTutorial(page: string, cwd: string, env: NodeJS.ProcessEnv): Promise<number> {
  // A reader puts the ids of their own sessions in place of the page's, and so does this.
  const own = new Map<string, string>();
  const withOwn = (words: string) => words.replace(VARYING, (word) => own.get(word) ?? word);
  const steps = Array.from(page.matchAll(STEP), ({ groups }) => groups as { commands: string; shown?: string });
  for (const { commands, shown } of steps) {
    const shell = spawn('sh', ['-ec', withOwn(commands)], { cwd, env, stdio: ['ignore', 'pipe', 'pipe'] });
    const [printed, errors, [code]] = await Promise.all([text(shell.stdout), text(shell.stderr), once(shell, 'exit')]);
    assert.equal(code, /^\w+: blocked$/m.test(shown ?? '') ? 1 : 0, `${commands}${printed}${errors}`);
    if (shown === undefined) continue;
    const [actual, expected] = [withoutAges(printed), withoutAges(shown)];
    for (const { 0: word, index } of expected.matchAll(VARYING)) {
      if (!own.has(word)) own.set(word, actual.slice(index, index + word.length));
    }
    assert.equal(actual, withOwn(expected));
  }
  return steps.length;
}
