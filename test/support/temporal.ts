import { afterAll, beforeAll } from 'vitest';
import { type EmbeddedTemporal, startEmbedded } from '../../adapters/temporal/index.ts';
import { scratch } from './scratch.ts';

/** A real Temporal server for the tests of one file. Its `address` is set once they start. */
export function useTemporal() {
  const temporal = { address: '' };
  let server: EmbeddedTemporal | undefined;
  beforeAll(async () => {
    server = await startEmbedded({ folder: scratch(), port: 0, uiPort: false });
    temporal.address = server.address;
  });
  afterAll(() => server?.stop());
  return temporal;
}
