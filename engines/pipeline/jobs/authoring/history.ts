// What the versions of a contract changed, and which of them a draft came from.
import { readFile } from 'node:fs/promises';
import type { ContractRef } from '../../../../domain/run/stage-work.ts';
import { counted, shortened } from '../../../../domain/words.ts';
import type { Dependencies } from '../dependencies.ts';
import type { SentFile } from './drafts.ts';
import { difference, lineDifference } from './line-difference.ts';

export interface HistoryJob {
  /** The newest first. */
  history: (ContractRef & { actor: string })[];
}

export interface LikelyBaseJob extends HistoryJob {
  files: SentFile[];
  actor: string;
}

type Bytes = Uint8Array | undefined;

const NOTHING = new Uint8Array();
const LINES_SHOWN = 2;

const isSame = (one: Bytes, other: Bytes) => Buffer.compare(one ?? NOTHING, other ?? NOTHING) === 0;

const isText = (bytes: Bytes) => !bytes?.includes(0);

/** Pairs of neighbouring words, since one line of a contract holds many settings. The first word says whose they are. */
function phrasesOf(line: string): string[] {
  const words = line.match(/[\p{L}\p{N}_.-]+|[^\s,:;{}[\]"']/gu) ?? [];
  return words.map((word, index) => `${words[0]} ${words[index - 1]} ${word}`);
}

function distance(one: Uint8Array, other: Uint8Array): number {
  const [added, removed] = lineDifference(one, other);
  const [more, fewer] = difference(added.flatMap(phrasesOf), removed.flatMap(phrasesOf));
  return more.length + fewer.length;
}

/**
 * For a push that does not say where it started: the place in `history` of the latest version whose file it is closer
 * to than to the newest's, or 0. A draft that is as far from both has written over what changed between them, which
 * is taken as meant only where the same person made those changes.
 */
export async function likelyBase({ storage }: Dependencies, { history, files, actor }: LikelyBaseJob): Promise<number> {
  const { contractFiles } = await storage();
  const sent = new Map(await Promise.all(files.map(async ({ name, path }) => [name, await readFile(path)] as const)));
  const newest = await contractFiles(history[0]!);
  let later = newest;
  for (let index = 1; index < history.length; index++) {
    const older = await contractFiles(history[index]!);
    const isOwn = history.slice(0, index).every((each) => each.actor === actor);
    for (const [path, draft] of sent) {
      const [then, now] = [older.get(path), newest.get(path)];
      // A file that only one of them has came or went with a change to contract.yaml, which is compared.
      if (!then || !now || isSame(draft, now) || isSame(then, now) || isSame(then, later.get(path))) continue;
      if (isSame(draft, then) || !isText(draft)) return index;
      const lead = distance(draft, then) - distance(draft, now);
      if (lead < 0 || (lead === 0 && !isOwn && distance(then, now) > 0)) return index;
    }
    later = older;
  }
  return 0;
}

/** In words, for each version but the last: how it differs from the one before it. */
export async function versionChanges({ storage }: Dependencies, { history }: HistoryJob): Promise<string[]> {
  const { contractFiles } = await storage();
  const told: string[] = [];
  let after = await contractFiles(history[0]!);
  for (const version of history.slice(1)) {
    const before = await contractFiles(version);
    const paths = [...new Set([...after.keys(), ...before.keys()])];
    const changed = paths.filter((path) => !isSame(before.get(path), after.get(path)));
    told.push(changed.map((path) => fileChange(path, before.get(path), after.get(path))).join('; '));
    after = before;
  }
  return told;
}

function fileChange(path: string, before: Bytes, after: Bytes): string {
  if (!before || !after) return `${path} was ${after ? 'added' : 'removed'}`;
  const [lost, gained] = isText(before) && isText(after) ? lineDifference(before, after) : [[], []];
  const parts = [listed('gained', gained), listed('lost', lost)].filter(Boolean);
  return `${path} ${parts.join(', and ') || 'changed'}`;
}

function listed(verb: string, lines: string[]): string | undefined {
  if (lines.length === 0) return undefined;
  const shown = lines.slice(0, LINES_SHOWN).map((line) => `"${shortened(line, 100)}"`);
  const more = lines.length > LINES_SHOWN ? ` and ${counted(lines.length - LINES_SHOWN, 'more line')}` : '';
  return `${verb} ${shown.join(', ')}${more}`;
}
