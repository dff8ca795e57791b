// An upload that has stalled under its final name is as quiet as one that is done, so only its last bytes can tell.
import { placeFiles, sourcesFed } from '../../domain/files/placement.ts';
import { endsAtBlock, endsInLine } from '../../engines/read/intake/index.ts';
import { sessionArtifacts } from '../../storage/sessions/artifacts.ts';
import { allSessions, loadUnlessDamaged } from '../../storage/sessions/index.ts';
import type { Upload } from '../sessions/store-uploads.ts';
import type { Poll } from './dependencies.ts';

/** Why these files may not be whole, if there is a sign of that. */
export async function signOfCut(poll: Poll, supplier: string | undefined, all: Upload[]): Promise<string | undefined> {
  const { ignored } = placeFiles(all, poll.contract.sources, poll.contract.ignore);
  const files = all.filter((file) => !ignored.includes(file));
  const doubt = ({ name }: Upload, sign: string) =>
    `The upload of ${name} may have been cut off, since ${sign}. Place it only if it is whole.`;
  const open = files.find(({ path }) => endsInLine(path));
  if (open && !(await omitsLastBreak(poll, supplier))) return doubt(open, 'its last line has no end');
  const round = files.find(({ path }) => endsAtBlock(path));
  return round && doubt(round, 'its size is a whole number of blocks');
}

/** Some programs never end their last line. The first such file reaches a session only through a person. */
async function omitsLastBreak({ db, store, contract }: Poll, supplier?: string): Promise<boolean> {
  const [latest] = supplier === undefined ? [] : await allSessions(db, { contract: [contract.name], supplier }, 1);
  const session = latest && (await loadUnlessDamaged(store, latest.id));
  if (!session) return false;
  for (const file of sourcesFed(session.files, contract).keys()) {
    const content = await sessionArtifacts(store, session.id).find(file);
    if (content && endsInLine(content)) return true;
  }
  return false;
}
