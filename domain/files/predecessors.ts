// Which file of a delivery an uploaded file is a new version of, and what it takes over from it.
import { normalized } from '../normalize.ts';
import type { DeliveredFile, ReadOptions } from './files.ts';
import { baseName, type SourcesFed } from './placement.ts';

export interface Lineage {
  predecessors: Map<DeliveredFile, DeliveredFile>;
  /** For an uploaded file, the files that all have its name. */
  ambiguous: Map<DeliveredFile, DeliveredFile[]>;
}

interface Upload {
  old: DeliveredFile[];
  incoming: DeliveredFile[];
  /** What the old files feed, and what the incoming ones would feed by themselves. */
  fed: SourcesFed;
  named: Set<DeliveredFile>;
  add: boolean;
}

interface Likeness {
  key(file: DeliveredFile): string;
  holds(file: DeliveredFile, earlier: DeliveredFile): boolean;
}

const sentName = ({ sent_as, name }: DeliveredFile) => normalized(sent_as ?? name);

/** The closest likeness comes first. */
function likenesses({ old, fed, add }: Upload): Likeness[] {
  const envelopes = new Map(old.map((file) => [file.name, sentName(file)]));
  const isSameEnvelope = (file: DeliveredFile, { from }: DeliveredFile) =>
    (file.from && normalized(file.from)) === (from && envelopes.get(from));
  // Two archives that a person puts side by side may each hold a `data.csv`.
  const isKeptApart = (file: DeliveredFile, earlier: DeliveredFile) =>
    add && file.from !== undefined && earlier.from !== undefined && file.sha256 !== earlier.sha256;
  const isBare = (file: DeliveredFile) => !sentName(file).includes('/');
  return [
    { key: ({ name }) => name, holds: (file, earlier) => earlier.sent_as !== undefined && file.from === undefined },
    { key: sentName, holds: isSameEnvelope },
    { key: sentName, holds: (file, earlier) => !isKeptApart(file, earlier) },
    {
      key: (file) => baseName(sentName(file)),
      holds: (file, earlier) => (isBare(file) || isBare(earlier)) && !isKeptApart(file, earlier),
    },
    {
      key: ({ sha256 }) => sha256,
      holds: (file, earlier) => !add && (!fed.has(file) || !fed.has(earlier) || sharesSource(fed, file, earlier)),
    },
  ];
}

const sharesSource = (fed: SourcesFed, one: DeliveredFile, other: DeliveredFile) =>
  fed.get(one)?.some((source) => fed.get(other)?.includes(source)) ?? false;

/** Given for another source, a file of the same name is another file, unless the earlier one is only being assigned. */
function isForSameSource(fed: SourcesFed, file: DeliveredFile, earlier: DeliveredFile): boolean {
  if (file.source === undefined || file.source === earlier.source || sharesSource(fed, file, earlier)) return true;
  if (earlier.source === undefined) return !fed.has(earlier) || file.sha256 === earlier.sha256;
  return !fed.has(earlier) && earlier.envelope !== 'archive';
}

/** A feedback workbook has no predecessor: it says itself what it stands for. */
export function lineageOf(upload: Upload): Lineage {
  const { old, incoming, fed, named } = upload;
  const lineage: Lineage = { predecessors: new Map(), ambiguous: new Map() };
  const free = new Set(old);
  for (const { key, holds } of likenesses(upload)) {
    const open = incoming.filter(
      (file) => !file.feedback && !lineage.predecessors.has(file) && !lineage.ambiguous.has(file),
    );
    const earlierByKey = groupedBy([...free], key);
    for (const [shared, files] of groupedBy(open, key)) {
      files.forEach((file, index) => {
        const alike = (earlierByKey.get(shared) ?? []).filter(
          (earlier) => free.has(earlier) && holds(file, earlier) && isForSameSource(fed, file, earlier),
        );
        const likeliest = narrowed(alike, [
          (earlier) => named.has(earlier),
          (earlier) => earlier.sha256 === file.sha256,
          (earlier) => sharesSource(fed, file, earlier),
        ]);
        const [first] = likeliest;
        if (!first) return;
        if (likeliest.length > files.length - index && !named.has(first)) lineage.ambiguous.set(file, likeliest);
        else if (free.delete(first)) lineage.predecessors.set(file, first);
      });
    }
  }
  return lineage;
}

const narrowed = (files: DeliveredFile[], preferences: ((file: DeliveredFile) => boolean)[]) =>
  preferences.reduce((left, isPreferred) => (left.some(isPreferred) ? left.filter(isPreferred) : left), files);

function groupedBy(files: DeliveredFile[], key: Likeness['key']): Map<string, DeliveredFile[]> {
  const groups = new Map<string, DeliveredFile[]>();
  for (const file of files) groups.get(key(file))?.push(file) ?? groups.set(key(file), [file]);
  return groups;
}

/** The file with the source and the read settings of an earlier one, wherever the upload does not give its own. */
export const inheriting = (file: DeliveredFile, earlier: Pick<DeliveredFile, 'source' | 'options'>): DeliveredFile => ({
  ...file,
  source: file.source ?? earlier.source,
  options: merged(earlier.options, file.options),
});

/** The later ones win. Undefined if none has a setting. */
export function merged(...layers: (ReadOptions | undefined)[]): ReadOptions | undefined {
  const settings = layers.flatMap((layer) => Object.entries(layer ?? {})).filter(([, value]) => value !== undefined);
  return settings.length > 0 ? Object.fromEntries(settings) : undefined;
}
