// What was extracted from documents, and people's corrections of it.
import { asTyped, type Change } from '../../domain/run/correction.ts';
import type { Client, DocumentJson } from '../../protocol/index.ts';
import { Failure } from '../output/failure.ts';
import { tableLines } from '../output/table.ts';
import { plain, print, printJson, printNext, styled } from '../output/text.ts';
import { type CommandFlags, sendCommand } from './commands.ts';
import { withServer } from './connect.ts';

interface CorrectFlags extends CommandFlags {
  document?: string;
  record?: string;
  set?: string;
  quote?: string;
  clear?: string;
  add?: string[];
  remove?: boolean;
  reason: string;
  run: boolean;
}

type Parsed = NonNullable<DocumentJson['parsed']>;

const documentsOf = async (api: Client, session: string) =>
  (await api.listSources({ session })).sources.filter(({ type }) => type === 'document');

export const documents = (session: string, { json }: { json?: boolean }) =>
  withServer(async (api) => {
    const read = [];
    for (const { source, file, folder } of await documentsOf(api, session)) {
      read.push({ source, file, folder, ...(await api.getDocument({ session, folder })) });
    }
    if (json) return printJson({ documents: read });
    if (read.length === 0) return print('This session has no documents.');
    for (const { source, file, parsed } of read) {
      const lines = parsed ? recordLines(parsed) : ['Nothing has been extracted yet.'];
      print(styled('bold', plain(`${file} → ${source}`)), ...lines.map((line) => `  ${line}`));
    }
    if (!read.some(({ parsed }) => parsed)) return printNext(`waybill show ${session}`);
    printNext(`waybill correct ${session} --record RECORD --set COLUMN=VALUE --reason TEXT --wait`);
  });

function recordLines({ records, columns, spelling }: Parsed): string[] {
  const shown = (value: string, column: string) =>
    asTyped(value, columns.find(({ name }) => name === column)!.type, spelling);
  const rows = records.flatMap((record) =>
    record.values.map(({ column, value, proposed, status, quote }) =>
      [
        record.id,
        column,
        shown(value ?? proposed ?? '', column),
        record.status === 'removed' ? 'removed' : status,
        quote ?? '',
      ].map(plain),
    ),
  );
  return tableLines(['RECORD', 'COLUMN', 'VALUE', 'STATUS', 'QUOTE'], rows);
}

function pairOf(text: string): [string, string] {
  const at = text.indexOf('=');
  if (at < 1) throw new Failure('usage', `Give "${text}" as COLUMN=VALUE`);
  return [text.slice(0, at), text.slice(at + 1)];
}

function changeOf({ record: named, set, quote, clear, add }: CorrectFlags, parsed?: Parsed): Change {
  if (add) return { action: 'add', values: Object.fromEntries(add.map(pairOf)) };
  const record = named ?? (parsed?.records.length === 1 ? parsed.records[0]!.id : undefined);
  if (record === undefined) throw new Failure('usage', 'Name the record with --record. `waybill documents` lists them');
  if (clear !== undefined) return { action: 'clear', record, column: clear };
  if (set === undefined) return { action: 'remove', record };
  const [column, value] = pairOf(set);
  return { action: 'set', record, column, value, quote };
}

export function correct(session: string, flags: CorrectFlags): Promise<void> {
  const { document, set, clear, add, remove, reason, run } = flags;
  if ([set, clear, add, remove].filter((each) => each !== undefined).length !== 1) {
    throw new Failure('usage', 'Give one of --set, --clear, --add and --remove');
  }
  return sendCommand('correct', session, flags, async (api, sender) => {
    const all = await documentsOf(api, session);
    const [chosen, other] = all.filter(({ source, file, folder }) => [source, file, folder].includes(document ?? file));
    if (all.length === 0) throw new Failure('usage', 'This session has no documents');
    if (!chosen || other) {
      const isShared = (name: string) => all.filter(({ file }) => file === name).length > 1;
      const choices = all.map(({ file, folder }) => (isShared(file) ? `${folder} (${file})` : file));
      throw new Failure('usage', `Choose with --document among ${choices.join(', ')}`);
    }
    const { folder } = chosen;
    const { parsed } = await api.getDocument({ session, folder });
    return api.correct({
      ...sender,
      folder,
      text_sha256: parsed?.text_sha256,
      change: changeOf(flags, parsed),
      reason,
      run,
    });
  });
}
