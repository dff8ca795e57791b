import type { Actor, Command } from '../../domain/command/command.ts';
import { refusalFor } from '../../domain/command/guards.ts';
import { type DeliveredFile, totalBytes } from '../../domain/files/files.ts';
import { placeFiles } from '../../domain/files/placement.ts';
import type { Session } from '../../domain/session/session.ts';
import { newestContract } from '../../storage/contracts.ts';
import { profileOf } from '../../storage/profiles/index.ts';
import type { ProfileDependencies } from './view.ts';

/**
 * Gives each stored file whose header is that of a known layout to that layout's source. It is done as files arrive,
 * since what an upload replaces depends on it, and the workflow sees no header.
 */
export async function placeByLayout(
  { db, pool }: ProfileDependencies,
  session: Pick<Session, 'id' | 'contract' | 'supplier' | 'mappings'>,
  files: DeliveredFile[],
): Promise<DeliveredFile[]> {
  const { id, mappings, contract } = session;
  const [only, ...others] = contract.sources;
  const isPlain = others.length === 0 && only?.match === undefined;
  if (isPlain || files.every(({ source }) => source !== undefined)) return files;
  const profile = await profileOf(db, session);
  if (profile.layouts.length === 0 && !mappings?.length) return files;
  const input = { session: id, contract: { name: contract.name, version: contract.version }, files, profile, mappings };
  const bytes = totalBytes(files);
  const sources = new Map(Object.entries(await pool.run('sourcesByLayout', input, { bytes })));
  return files.map((file) => (sources.has(file.name) ? { ...file, source: sources.get(file.name) } : file));
}

/** The commands that assign the files which fitted no source when they came, and whose layout has been learnt since. */
export async function strayAssignments(
  dependencies: ProfileDependencies,
  session: Session,
  by: Actor,
): Promise<Command[]> {
  if (refusalFor(session, 'assign')) return [];
  const contract = (await newestContract(dependencies.store, session.contract.name)) ?? session.contract;
  const strays = placeFiles(session.files, contract.sources, contract.ignore).unplaced.map(({ file }) => file);
  return (await placeByLayout(dependencies, { ...session, contract }, strays))
    .filter((file) => !strays.includes(file))
    .map(({ name, source }) => ({ ...by, action: 'assign', name, source, comment: 'Known by its header.' }));
}
