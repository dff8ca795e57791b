// Sorts the given files into descriptions of data and samples of it.
import { createWriteStream } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { UsageError } from '../../../domain/errors.ts';
import type { DeliveredFile } from '../../../domain/files/files.ts';
import { decodeText } from '../../base/values/index.ts';
import { type Keep, unpack } from '../../read/intake/index.ts';
import { draftPackage, TABLE_FILE } from './data-package.ts';
import { parseDescriptor, shaped } from './descriptor.ts';
import type { Draft } from './draft.ts';
import { stemOf } from './names.ts';
import { draftOdcs } from './odcs.ts';
import type { Sample } from './samples.ts';
import { draftSchema, tableSchema } from './table-schema.ts';

export interface InitFile extends Pick<DeliveredFile, 'name' | 'source' | 'options' | 'sheets'> {
  path: string;
  /** The given file that this one is, or came out of, as PATH or SOURCE=PATH. */
  origin?: string;
}

const MAX_DESCRIPTOR_BYTES = 8 * 2 ** 20;

/** The files with the members of archives in place of these. Members are written into `scratch`. */
export async function openArchives(files: InitFile[], scratch: string): Promise<InitFile[]> {
  const paths = new Map<string, string>();
  const keep: Keep = async (_, bytes) => {
    const sha256 = String(paths.size);
    const path = paths.set(sha256, join(scratch, sha256)).get(sha256)!;
    await pipeline(bytes, createWriteStream(path));
    return { sha256, bytes: 0, content: path };
  };
  const opened: InitFile[] = [];
  for (const { path, ...file } of files) {
    for (const each of await unpack({ ...file, sha256: '', bytes: 0 }, path, keep)) {
      if (each.problem) throw new UsageError(`${each.name}: ${each.problem}`);
      if (!each.envelope)
        opened.push({
          ...each,
          path: paths.get(each.sha256) ?? path,
          origin: file.source === undefined ? path : `${file.source}=${path}`,
        });
    }
  }
  return opened;
}

type Kind = 'schema' | 'package' | 'resource' | 'odcs';

function kindOf(value: unknown): Kind | undefined {
  const { kind, fields, resources, schema, path } = Object(value) as Record<string, unknown>;
  const describes = (items: unknown, ...keys: string[]) =>
    Array.isArray(items) && items.some((item) => keys.some((key) => key in Object(item)));
  if (kind === 'DataContract') return 'odcs';
  // A published Table Schema may list example resources too.
  if (describes(fields, 'name')) return 'schema';
  if (describes(resources, 'schema', 'path', 'data')) return 'package';
  return schema && path ? 'resource' : undefined;
}

/** Undefined for a file that describes no data. */
export async function draftDescriptor(file: InitFile): Promise<(Draft & { data?: string[] }) | undefined> {
  const { name, path } = file;
  if (!/\.(json|ya?ml)$/i.test(name) || (await stat(path)).size > MAX_DESCRIPTOR_BYTES) return undefined;
  const bytes = await readFile(path);
  if (/\.json$/i.test(name) && !/^(datapackage|schema)\b/.test(stemOf(name)) && !isJsonDescriptor(bytes))
    return undefined;
  const value = parseDescriptor(name, bytes);
  const kind = kindOf(value);
  if (kind === 'odcs') return draftOdcs(name, value);
  if (kind !== 'schema') return kind && draftPackage(path, kind === 'package' ? value : { resources: [value] });
  const schema = shaped(tableSchema, value, name);
  const notes: string[] = [];
  const stem = stemOf(name).replace(/[._-]?(table[._-]?)?schema.*/i, '');
  const table = draftSchema(file.source ?? (stem || schema.name || 'table'), schema, notes);
  return { name: schema.name, title: schema.title, tables: [table], notes };
}

/** Most JSON files are samples, which the native parser tells apart much faster. */
function isJsonDescriptor(bytes: Uint8Array): boolean {
  try {
    return kindOf(JSON.parse(decodeText(bytes))) !== undefined;
  } catch {
    return false;
  }
}

/** A workbook of several sheets gives a sample for each. */
export function samplesOf({ path, name, source, options, sheets = [] }: InitFile): Sample[] {
  const sample = { content: path, file: name, source, options };
  if (sheets.length > 1 && options?.sheet === undefined)
    return sheets.map((sheet) => ({ ...sample, sheet, source: sheet }));
  return TABLE_FILE.test(name) || source || sheets.length > 0 ? [sample] : [];
}
