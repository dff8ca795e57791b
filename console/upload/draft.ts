// The files that a person has chosen and not sent yet.
import type { DeliveredFile, Delivery, ReadOptions, SourceSlot } from '../../domain/files/files.ts';
import { placeFiles } from '../../domain/files/placement.ts';
import type { UploadFile } from '../../protocol/index.ts';

export type ChosenFile = UploadFile & { content: File };

export interface Draft {
  files: ChosenFile[];
  options: ReadOptions;
}

export const EMPTY_DRAFT: Draft = { files: [], options: {} };

/** A file that is chosen again replaces its earlier self. */
export function withFiles(draft: Draft, added: File[]): Draft {
  const names = new Set(added.map(({ name }) => name));
  const kept = draft.files.filter(({ name }) => !names.has(name));
  return { ...draft, files: [...kept, ...added.map((content) => ({ name: content.name, content }))] };
}

/** Only the server sees the members of an archive or an e-mail and the sheets of a workbook. */
export const isContainer = (name: string) => /\.(zip|gz|eml|msg|xls[xmb]?|f?ods)$/i.test(name);

export interface Forecast {
  /** For each file, in their order. */
  fates: { sources: string[]; ignored: boolean; unopened: boolean; tie: string[] }[];
  absent: SourceSlot[];
  /** Whether a file may turn out to hold sources that look absent. */
  uncertain: boolean;
}

export function forecast({ files }: Draft, { sources, ignore }: Delivery['contract']): Forecast {
  const delivered = files.map(({ name, source, content }): DeliveredFile => {
    const envelope = /\.zip$/i.test(name) ? 'archive' : undefined;
    return { name, source, envelope, bytes: content.size, sha256: '' };
  });
  const { placements, unplaced, ignored, absent } = placeFiles(delivered, sources, ignore);
  const fates = delivered.map((file) => ({
    sources: [...new Set(placements.filter((placement) => placement.file === file).map(({ source }) => source))],
    ignored: ignored.includes(file),
    unopened: isContainer(file.name),
    tie: unplaced.find((each) => each.file === file)?.candidates ?? [],
  }));
  return { fates, absent, uncertain: fates.some(({ unopened }) => unopened) };
}
