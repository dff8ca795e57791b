#!/usr/bin/env node
import { openPool } from './pool.ts';

// These commands work in a child process, which boots while this one loads.
if (process.argv[2] === 'check' || process.argv[2] === 'shacl') void openPool().catch(() => {});

await import('./program.ts');
