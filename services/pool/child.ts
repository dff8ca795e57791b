// The entry point of the pool's processes. It runs the bundle of jobs with the bytecode that V8 made for an earlier
// `check`, since compiling the libraries takes longer than a small check itself.
import { closeSync, existsSync, fsyncSync, openSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Script } from 'node:vm';
import type * as Jobs from './jobs.ts';

/** Set by the build. The name holds a hash of the bundle, since V8 tells sources apart only by their length. */
declare const JOBS_BUNDLE: string;

const bundle = join(__dirname, JOBS_BUNDLE);
const bytecode = `${bundle}.bytecode`;

const cachedData = existsSync(bytecode) ? readFileSync(bytecode) : undefined;
const source = `(function (require, module) {${readFileSync(bundle, 'utf8')}\n})`;
const script = new Script(source, { filename: bundle, cachedData });

/** V8 rejects the bytecode of another version of Node. */
function keepBytecode(): void {
  if (script.cachedDataRejected === false) return;
  try {
    const scratch = `${bytecode}.${process.pid}`;
    const file = openSync(scratch, 'w');
    writeFileSync(file, script.createCachedData());
    fsyncSync(file);
    closeSync(file);
    renameSync(scratch, bytecode);
  } catch {
    // An installation that cannot be written to only starts more slowly.
  }
}

const loaded = { exports: {} as typeof Jobs };
script.runInThisContext()(require, loaded);
loaded.exports.serve(keepBytecode);
