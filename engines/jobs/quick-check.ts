// A small check takes less time than starting a process for it. So it is first tried in the caller's process, and
// given up wherever it might need the pool's limits on time and memory.
import { statSync } from 'node:fs';
import { createContext, runInContext } from 'node:vm';
import type { Contract } from '../contract/index.ts';
import type { JobContext } from '../pool/index.ts';
import type { CheckInput, CheckResult } from './check.ts';
import type { Means } from './means.ts';

/** The contract and the delivered files together. */
const SMALL_BYTES = 128 * 1024;

/** Other formats are compressed, so their size says little. */
const PLAIN = /\.(csv|tsv|txt|jsonl?)$/i;

/** For all transformers, reasoning and rules together. */
const BUDGET_MS = 500;

class NotSmall extends Error {}

/** Undefined if the pool has to do it. */
export async function quickCheck(
  means: Pick<Means, 'model'>,
  input: CheckInput,
  progress: JobContext['progress'],
): Promise<CheckResult | undefined> {
  if (!input.files.every(({ name }) => PLAIN.test(name))) return undefined;
  let bytes = 0;
  function admit(path: string): void {
    bytes += statSync(path).size;
    if (bytes > SMALL_BYTES) throw new NotSmall();
  }
  try {
    for (const { path } of input.files) admit(path);
    const [{ folderReader, loadContract }, { checkAgainst }] = await Promise.all([
      import('../contract/index.ts'),
      import('./check.ts'),
    ]);
    const loaded = await loadContract(folderReader(input.contract, admit));
    if (hasShapes(loaded.contract)) return undefined;
    return await checkAgainst(loaded, means, input, { progress, limited: budgeted() });
  } catch (error) {
    if (error instanceof NotSmall) return undefined;
    throw error;
  }
}

/** A timeout stops only work that never yields, and the SHACL engine yields. */
const hasShapes = ({ shapes, rules }: Contract) => shapes.length > 0 || rules.some(({ kind }) => kind === 'shapes');

function budgeted(): JobContext['limited'] {
  const scope = createContext();
  let left = BUDGET_MS;
  return async (_what, work) => {
    const started = performance.now();
    try {
      return runInContext('work()', Object.assign(scope, { work }), { timeout: Math.max(Math.ceil(left), 1) });
    } catch (error) {
      throw (error as NodeJS.ErrnoException).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT' ? new NotSmall() : error;
    } finally {
      left -= performance.now() - started;
    }
  };
}
