import type { Accepted } from '../../domain/run/others.ts';
import { figuresOf as figuresIn } from '../../engines/pipeline/package/index.ts';
import { sessionStorage } from '../session-storage.ts';
import type { Store } from '../store.ts';

export { currentDeliveries, othersOf } from './others.ts';
export { sessionsBeside, standingDeliveries } from './related.ts';

/** An accepted delivery's counts and exact sums. */
export const figuresOf = (store: Store, delivery: Pick<Accepted, 'session' | 'digest'>) =>
  figuresIn(sessionStorage(store), delivery);
