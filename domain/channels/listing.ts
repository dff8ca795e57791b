// What a poll makes of a listing. Only Waybill's own clock says how long a file has been quiet, since the place's may differ.
import { LIMITS } from '../command/command.ts';
import { isClutter } from '../files/clutter.ts';

/** A file or a mail, as a listing shows it. */
export interface Entry {
  /** Below the channel's place, with slashes. */
  path: string;
  bytes: number;
  /** By the place's clock. It only tells what was there long before the first poll, and which came first. */
  modified_at: string;
  /** Changes when the file does. */
  version: string;
  /** Changes also when the file's size and date stay the same, and when only its permissions change. */
  touch?: string;
  /** `special`: a link, a device or a name that is no text. `closed`: a folder that cannot be listed. */
  fault?: 'special' | 'closed';
}

/** An entry with what is remembered of it. */
export interface Sighting extends Entry {
  /** `old`: there before the first poll. `left`: dealt with, but not read, or not known to be whole. */
  state: 'waiting' | 'taken' | 'old' | 'left';
  /** Since when it has been as it is. */
  seen_at: string;
  /** Of the bytes that were last taken under this path. */
  sha256?: string;
  /** A place that is not mounted looks empty, so a file is remembered for a while after it has gone. */
  is_gone?: boolean;
}

export interface Look {
  at: string;
  /** At the first poll of a place, what is dated earlier than this is old. */
  oldBefore?: string;
  /** The operator's `since`, which also brings in what was left as old. */
  since?: string;
}

const DAY_MS = 86_400_000;
const RECENT_MS = 7 * DAY_MS;
const REMEMBERED_MS = 90 * DAY_MS;

/** What counts as old in a new channel. Where very many files look recent, a copy has probably given them their dates. */
export function firstCutoff(entries: Entry[], at: string): string {
  const lastWeek = new Date(Date.parse(at) - RECENT_MS).toISOString();
  const recent = entries.filter(({ modified_at }) => modified_at >= lastWeek);
  if (recent.length <= LIMITS.files) return lastWeek;
  return new Date(recent.reduce((latest, each) => Math.max(latest, Date.parse(each.modified_at)), 0) + 1).toISOString();
}

/** It gives `before` itself if nothing has changed. */
export function sightingOf(entry: Entry, before: Sighting | undefined, { at, oldBefore, since }: Look): Sighting {
  const fresh = { ...entry, state: 'waiting', seen_at: at } as const;
  if (!before) return oldBefore && entry.modified_at < oldBefore ? { ...fresh, state: 'old' } : fresh;
  // The same bytes after the file was removed are sent anew. Written over themselves, they are not.
  if (before.version !== entry.version) return { ...fresh, sha256: before.is_gone ? undefined : before.sha256 };
  if (before.state === 'waiting' && before.touch !== entry.touch) return { ...fresh, sha256: before.sha256 };
  if (before.state === 'old' && since && entry.modified_at >= since) return fresh;
  return before.is_gone ? { ...before, is_gone: false } : before;
}

/** What is remembered of an entry that a listing lacks, if anything. */
export function afterLeaving(before: Sighting, at: string): Sighting | undefined {
  if (before.state === 'waiting') return undefined;
  if (!before.is_gone) return { ...before, is_gone: true, seen_at: at };
  return Date.parse(at) - Date.parse(before.seen_at) < REMEMBERED_MS ? before : undefined;
}

const PARTIAL_ENDING =
  /\.(part|partial|tmp|temp|filepart|crdownload|download|upload|uploading|incomplete|inprogress|_copying_|!sync)$/i;
/** The names under which rsync, ProFTPD, Pure-FTPd and Syncthing write. */
const PARTIAL_NAME = /^(\..+\.[A-Za-z0-9]{6}|\.in\..+\.|\.pureftpd-upload\..+|\.syncthing\..+)$/;

const isPartialName = (name: string) => PARTIAL_ENDING.test(name) || PARTIAL_NAME.test(name);

/** Whether its name, or that of a folder above it, says that it is still being written. */
export const isPartial = (path: string) => path.split('/').some(isPartialName);

/** What is no part of any delivery, such as `.ssh` and the lock files of office programs. */
export const isHidden = (path: string) =>
  isClutter(path) ||
  path === 'lost+found' ||
  path.split('/').some((name) => name.startsWith('.') && !isPartialName(name));
