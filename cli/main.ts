#!/usr/bin/env node
// The entry point. It runs the bundle with the bytecode that V8 made for an earlier `check`, since compiling the
// libraries takes longer than a small check itself.
import { closeSync, existsSync, fsyncSync, openSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Script } from 'node:vm';
import type * as Bundle from './bundle.ts';

/** Set by the build. The name holds a hash of the bundle, since V8 tells sources apart only by their length. */
declare const BUNDLE: string;

const filename = join(__dirname, BUNDLE);
const bytecode = `${filename}.${process.version}-${process.platform}-${process.arch}.bytecode`;

const cachedData = existsSync(bytecode) ? readFileSync(bytecode) : undefined;
const script = new Script(readFileSync(filename, 'latin1'), { filename, cachedData });

/** Unless it has just been used. V8 rejects bytecode that was made under other flags. */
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

const bundle = { exports: {} as typeof Bundle };
script.runInThisContext()(require, bundle, __filename);
void bundle.exports.start(keepBytecode);
