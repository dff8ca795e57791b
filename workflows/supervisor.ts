import { CancellationScope, isCancellation } from '@temporalio/workflow';
import type { Work, WorkResult } from '../domain/work.ts';
import { perform } from './perform.ts';

export interface Ended {
  key: string;
  result: WorkResult;
}

/** Runs a session's work in the background. */
export function supervisor(onEnded: (ended: Ended) => unknown) {
  const inHand = new Map<string, CancellationScope>();

  function begin(work: Work): void {
    const scope = new CancellationScope();
    inHand.set(work.key, scope);
    scope.run(() => perform(work)).then((result) => onEnded({ key: work.key, result }), unlessCancelled);
  }

  return {
    /** Starts the work that is new, and cancels what is no longer wanted. */
    keepTo(wanted: Work[]): void {
      for (const [key, scope] of inHand) {
        if (wanted.some((work) => work.key === key)) continue;
        scope.cancel();
        inHand.delete(key);
      }
      for (const work of wanted) if (!inHand.has(work.key)) begin(work);
    },
    wants: (key: string) => inHand.has(key),
  };
}

function unlessCancelled(error: unknown): void {
  if (!isCancellation(error)) throw error;
}
