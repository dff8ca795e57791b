import type { Jobs } from '../../engines/jobs/index.ts';
import { Pool } from '../../engines/pool/index.ts';
import type { ChildSetup } from './child.ts';
import type { PoolLimits } from './settings.ts';

/** `entry` defaults to the built child, which lies beside the bundle that holds this file. */
export const startPool = (
  setup: ChildSetup,
  limits: PoolLimits,
  entry: string | URL = new URL('./child.js', import.meta.url),
) => new Pool<Jobs>({ entry, setup, ...limits });
