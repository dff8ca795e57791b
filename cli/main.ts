#!/usr/bin/env node
// The entry point of the commands, and of the pool's processes, which start the same program.
import { POOL_PROCESS } from '../services/pool/settings.ts';

const [, , command] = process.argv;

async function start(): Promise<void> {
  if (command === 'check' || command === 'shacl') (await import('./pool.ts')).startEarly();
  await (await import('./program.ts')).runCommand();
}

void (command === POOL_PROCESS ? import('../services/pool/child.ts') : start());
