// How the embedded server is set up.
import { SEARCH_ATTRIBUTES } from '../../domain/session/listing.ts';

export const HOST = '127.0.0.1';

const SETTINGS = {
  'history.transferProcessorMaxPollRPS': 1000,
  'frontend.enableServerVersionCheck': false,
  // A page of the console is one list and a count for each health and queue.
  'frontend.namespaceRPS.visibility': 1000,
  // A worker takes the activities that its own workflow task schedules, without a trip through the queue.
  'system.enableActivityEagerExecution': true,
  // A development server would read the namespace from its database at each use of a search attribute.
  'system.forceSearchAttributesCacheRefreshOnRead': false,
  // Partitions spread load over hosts. On one host they only add hops.
  'matching.numTaskqueueReadPartitions': 1,
  'matching.numTaskqueueWritePartitions': 1,
};

/** Every commit is synced. The last two trade 64 MB of memory and 40 MB of log for fewer reads and checkpoints. */
const PRAGMAS = ['journal_mode=WAL', 'synchronous=FULL', 'cache_size=-65536', 'wal_autocheckpoint=10000'];

/** Go collects garbage half as often as usual, for about 50 MB of memory. */
export const GO_SETTINGS = { GOGC: '200' };

export function serverFlags(database: string, port: number, uiPort: number | false): string[] {
  return [
    ...['server', 'start-dev', '--ip', HOST, '--port', String(port), '--db-filename', database, '--log-level', 'error'],
    ...(uiPort ? ['--ui-port', String(uiPort)] : ['--headless']),
    ...PRAGMAS.flatMap((pragma) => ['--sqlite-pragma', pragma]),
    // These count only for a new database. Adding them later takes two seconds.
    ...Object.entries(SEARCH_ATTRIBUTES).flatMap(([name, type]) => [
      '--search-attribute',
      `${name}=${type.replace('_', '')}`,
    ]),
    ...Object.entries(SETTINGS).flatMap(([key, value]) => ['--dynamic-config-value', `${key}=${value}`]),
  ];
}
