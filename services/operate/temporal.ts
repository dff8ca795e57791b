import { connect, embeddedAddress, type Temporal } from '../../adapters/temporal/index.ts';
import type { Config } from '../config.ts';

/** The Temporal of this installation. Undefined if that is the embedded one, and it is not running. */
export async function reachTemporal({ temporal, embedded }: Config): Promise<Temporal | undefined> {
  const address = embedded ? await embeddedAddress(embedded.folder) : temporal.address;
  return address === undefined ? undefined : connect({ ...temporal, address });
}
