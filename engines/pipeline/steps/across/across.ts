// What a run takes from its slot and from other deliveries. Each part is pinned by the task that uses it, as that task's
// summary or artifact, so a package that is checked alone finds there what a session looks up.

import type { ScopedKey } from '../../../../domain/run/stage-work.ts';
import type { Comparison } from '../../../../domain/session/slot.ts';
import type { ByteSource } from '../../../base/bytes/index.ts';
import type { Figures, KeyList } from '../../../check/across/index.ts';
import type { Artifact } from '../../package/index.ts';
import type { Pass } from '../pass.ts';

export interface Across {
  /**
   * What the last manifest has pinned stands in for the parts that are not given. It is `ignored` by a session and by
   * other files, and `preferred` by a back-test, in which only the contract should make a difference.
   */
  pins?: 'ignored' | 'preferred';
  supplier?: string;
  period?: string;
  /** A session cannot go on without a period, and a check of local files can. */
  needsPeriod?: boolean;
  /** Stands for `previous` and `history`, so that acceptance can tell whether they have changed. */
  basis?: string;
  previous?(): Promise<Previous>;
  history?(): Promise<Figures[]>;
  /** Those of the run's own keys that another delivery holds. `graph` is what they were read from. */
  taken?(key: ScopedKey, own: KeyList, graph: Artifact): Promise<string[]>;
}

export interface Previous {
  comparison: Comparison;
  /** Absent after a nil return, and if there is no earlier delivery. */
  graph?: { content: ByteSource; sha256: string };
}

/** A task as the last manifest has it, if its pins count. */
export function pinnedBy<Summary>(pass: Pass, id: string) {
  const task = pass.across?.pins === 'ignored' ? undefined : pass.prior.get(id);
  return task && { artifacts: task.artifacts, summary: task.summary as Summary };
}

/** One part, from whichever of the two comes first and has it. */
export async function givenOrPinned<Part>(
  { across }: Pass,
  given: () => Part | undefined | Promise<Part | undefined>,
  pinned: () => Part | undefined | Promise<Part | undefined>,
): Promise<Part | undefined> {
  const [first, second] = across?.pins === 'preferred' ? [pinned, given] : [given, pinned];
  return (await first()) ?? second();
}
