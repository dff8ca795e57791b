import type { DeliveredFile } from '../../../domain/files/files.ts';
import type { Manifest, TaskRecord } from '../package/index.ts';
import type { ReceiveSummary } from './receive.ts';
import type { ParseSummary } from './tables.ts';

/** A file or a sheet, the source that it went to, and how far that source got with it. */
export interface Reading extends Omit<ReceiveSummary, 'file'> {
  file: DeliveredFile;
  folder: string;
  parse?: TaskRecord;
  summary?: ParseSummary;
}

export function readingsIn({ files, tasks }: Pick<Manifest, 'files' | 'tasks'>): Reading[] {
  const byName = new Map(files.map((file) => [file.name, file]));
  // `waybill check` may be given one name twice, for two sources.
  const assigned = new Map(files.map((file) => [`${file.source}/${file.name}`, file]));
  const byId = new Map(tasks.map((task) => [task.id, task]));
  return tasks.flatMap(({ state, folder, summary: received }) => {
    if (state !== 'received' || folder === undefined) return [];
    const { source, type, file, sheet } = received as ReceiveSummary;
    const parse = byId.get(`${folder}/parse`);
    const summary = parse?.summary as ParseSummary | undefined;
    const given = assigned.get(`${source}/${file}`) ?? byName.get(file)!;
    return { source, type, file: given, sheet: summary?.account?.sheet ?? sheet, folder, parse, summary };
  });
}
