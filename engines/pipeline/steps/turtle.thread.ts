import type { ByteSource } from '../../base/bytes/index.ts';
import { type Draft, writeHashed } from '../../base/hash/index.ts';
import { threaded } from '../../base/threads/index.ts';
import { loadSnapshot } from '../../check/records/index.ts';
import { writeTurtle } from '../../rdf/graph/index.ts';

interface TurtleJob {
  snapshot: ByteSource;
  prefixes: Record<string, string>;
  draft: Draft;
}

/** It loads a dataset of its own, so the checks are free to add terms to theirs. */
export const draftTurtle = threaded(import.meta.url, 'turtle', ({ snapshot, prefixes, draft }: TurtleJob) => {
  const { terms, entities } = loadSnapshot(snapshot);
  const tables = entities.map(({ nodes, class: type, fields, repeats }) => {
    return { subjects: nodes, class: type, columns: [...fields, ...repeats] };
  });
  return writeHashed(draft, writeTurtle({ terms, tables }, prefixes));
});
