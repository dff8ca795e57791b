// All that runs in Node: the commands, and the pool's processes, which start the same program.
import { POOL_PROCESS } from '../services/pool/settings.ts';

/** `onWarm` is called when this process has itself been through a whole `check`. */
export async function start(onWarm: () => void): Promise<void> {
  if (process.argv[2] === POOL_PROCESS) await import('../services/pool/child.ts');
  else await (await import('./program.ts')).runCommand(onWarm);
}
