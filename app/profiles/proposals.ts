// The proposals in a session's JSON. The package's own go by this supplier alone, since the supplier can read it.
import { CodedError } from '../../domain/errors.ts';
import type { TableProposal } from '../../domain/profile/mapping-view.ts';
import { doubtsHeader, lacksHeader, mayBeMapped, mayHideHeader } from '../../domain/profile/needs.ts';
import type { Layout } from '../../domain/profile/profile.ts';
import type { Session } from '../../domain/session/session.ts';
import { SizedCache } from '../../domain/sized-cache.ts';
import { sha256 } from '../../engines/base/hash/index.ts';
import { findingGroups, proposalsIn } from '../../engines/output/browse/index.ts';
import { loadManifest } from '../../engines/pipeline/package/index.ts';
import { layoutsOfOthers } from '../../storage/profiles/index.ts';
import { sessionArtifacts } from '../../storage/sessions/artifacts.ts';
import { type MappedSession, openMapper, type ProfileDependencies } from './view.ts';

type Subject = MappedSession & Pick<Session, 'digest' | 'causes' | 'stages' | 'signoffs' | 'closed'>;

const NONE = { proposals: [], needs_mapping: false };

/** Making these opens the tables, so it is done once for a run and a set of other layouts. */
const remembered = new SizedCache<TableProposal[]>(2 ** 20);

async function fromTables(dependencies: ProfileDependencies, session: Subject, others: Layout[]) {
  const key = sha256(JSON.stringify([session.id, session.digest, others]));
  const known = remembered.get(key);
  if (known) return known;
  const tables = await (await openMapper(dependencies, session, { others })).tables();
  const proposals = tables.flatMap(({ file, sheet, columns }) =>
    columns.flatMap((column) => column.proposals.map((each) => ({ ...each, file, sheet }))),
  );
  return remembered.set(key, proposals, key.length + JSON.stringify(proposals).length);
}

/** Neither a damaged package nor a file that passes a limit may hide its session. */
export async function proposalsFor(dependencies: ProfileDependencies, session: Subject, isStaff: boolean) {
  const { id, digest, manifest: blob, causes, stages, signoffs, closed } = session;
  if (digest === null || !blob || signoffs.confirm || closed) return NONE;
  try {
    const artifacts = sessionArtifacts(dependencies.store, id);
    const manifest = await loadManifest(artifacts, blob);
    const warnings = stages.parsed.warning_count > 0 ? await findingGroups(artifacts, manifest) : [];
    const isDoubted = warnings.some(doubtsHeader);
    const isOpen = isDoubted || causes.some(lacksHeader);
    const others = isStaff && isOpen ? await layoutsOfOthers(dependencies.db, session) : [];
    const proposals =
      isDoubted || others.length > 0 ? await fromTables(dependencies, session, others) : proposalsIn(manifest);
    const mayBeHidden = proposals.length > 0 && warnings.some(mayHideHeader);
    return { proposals, needs_mapping: isDoubted || mayBeHidden || causes.some(mayBeMapped) };
  } catch (error) {
    if (!(error instanceof CodedError)) throw error;
    return NONE;
  }
}
