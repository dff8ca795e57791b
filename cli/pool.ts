// The command's one pool. This file loads before anything else does, so it imports nothing heavy.
import { startPool } from '../services/pool/index.ts';
import { modelConfig, poolLimits } from '../services/pool/settings.ts';

let pool: ReturnType<typeof startPool> | undefined;

/** It has the same limits as a server's. */
export async function openPool() {
  pool ??= startPool({ model: modelConfig(process.env) }, poolLimits(process.env));
  return pool;
}

export const closePool = () => void pool?.close();
