import type { DeliveredFile } from '../../../domain/files/files.ts';
import type { LayoutSettings, TableProposal } from '../../../domain/profile/mapping-view.ts';
import type { TableAccount } from '../../../domain/run/account.ts';
import type { Finding } from '../../../domain/run/finding.ts';
import type { Table } from '../../base/table/index.ts';
import type { TableSource } from '../../contract/model/index.ts';
import {
  type Bound,
  encodeTable,
  fittingLayouts,
  framingOf,
  type Heading,
  headerOf,
  type KnownLayout,
  MARKS,
  type Origin,
  readWithAccount,
  sharedWorkbooks,
  type UnreadSheet,
} from '../../read/tables/index.ts';
import { openArtifact } from '../package/index.ts';
import { looksOf } from './column-looks.ts';
import { doubtsOfColumns, doubtsOfOrder, lostColumns } from './layout-doubts.ts';
import { lessonOf, proposalsFor } from './looks.ts';
import { jsonText, type Pass, type Task } from './pass.ts';
import { knownIn, pinOf } from './profile.ts';
import { limitedReading } from './reading-limit.ts';
import { receivedSlots, type Slot } from './receive.ts';

export interface ParseSummary {
  /** Absent if a column that is needed is missing or repeated. */
  count?: number;
  /** Absent from what 0.2.0 stored. Every row that is no `not_data` counts as `read` here. */
  account?: TableAccount;
  /** The workbook's sheets with data that no placement names and that this reading left too, hidden ones included. */
  unread_sheets?: UnreadSheet[];
  heading?: Heading;
  /** What the upload and the layouts set. */
  settings?: LayoutSettings;
  /** Each layout of the profile that it used, by its `pinOf`. */
  pins?: string[];
  proposals?: TableProposal[];
  /** Some of its rows say which delivered row they are. */
  has_refs?: true;
  /** A hash of the mendings that its findings have been revised for. */
  settled?: string;
}

/** The table of a file that could not be used, so that a person can try mappings on it without reading it again. */
export const UNMAPPED = 'unmapped.bin';

/** `edit` changes each table's cells as soon as they are read. */
export async function tableTasks(pass: Pass, edit?: (table: Table) => void): Promise<Task[]> {
  const { layouts } = await knownIn(pass);
  const slots = receivedSlots(pass, 'table');
  const openerOf = sharedWorkbooks();
  return [
    ...slots.map((slot) => parseTask(pass, slot, layouts, { edit, openWorkbook: openerOf(slot.file.sha256) })),
    ...lackingTask(pass.files, slots),
  ];
}

function parseTask(pass: Pass, slot: Slot, layouts: KnownLayout[], means: Pick<Origin, 'edit' | 'openWorkbook'>): Task {
  const { file, sheet, unread, folder, raw } = slot;
  const isFurtherSheet = folder !== slot.rawFolder;
  const source = slot.source as TableSource;
  const id = `${folder}/parse`;
  const from = { file: file.name, sheet, unread, isFurtherSheet, options: file.options, source };
  // A field's other constraints do not shape the reading, so a change to them reads no file again.
  const columns = source.columns.map(({ field, ...column }) => {
    const { required, currency, unique, references, catalog, enum: choices } = field ?? {};
    return [column, required, currency, unique, references, catalog, choices];
  });
  // Nor do the layouts of other headers. Which are those is known from the last reading, and then from this one.
  let { heading } = (pass.prior.get(id)?.summary ?? {}) as ParseSummary;
  return {
    id,
    folder,
    repeatable: true,
    inputs: [raw],
    get settings() {
      const fitting = heading ? fittingLayouts(headerOf(heading), source, layouts) : [];
      return { ...from, source: { ...source, columns }, layouts: [...fitting, ...reframing(source, layouts)] };
    },
    async act({ put, report }): Promise<ParseSummary | undefined> {
      pass.context.progress({ message: `Reading ${source.name}` });
      const propose = (table: Table, bound: Bound) =>
        proposalsFor(table, source, bound, pass.contract, layouts.filter(isOwn));
      const content = await openArtifact(pass.artifactStore, raw);
      const reading = await limitedReading(pass.context, file.name, () =>
        readWithAccount(content, { ...from, ...means, layouts, propose }, report),
      );
      heading = reading?.heading;
      if (!reading) return layouts.some(isOwn) ? { pins: layouts.filter(isOwn).map(pinOf) } : undefined;
      const { table, usable, account, unreadSheets, bound, settings, proposals } = reading;
      if (usable) {
        const looks = looksOf(table, bound, source);
        const compared = { table, source, bound, layouts: reading.layouts, looks };
        for (const { finding } of [...doubtsOfColumns(compared), ...doubtsOfOrder(compared, file.options)])
          report(finding);
        for (const finding of lostColumns(compared)) report(finding);
        put(`${folder}/parsed.json`, jsonText({ ...usable.summary, ...lessonOf(reading, source, looks) }));
        put(`${folder}/rows.bin`, encodeTable(table));
        pass.inMemory.set(`${folder}/rows.bin`, table);
      } else put(`${folder}/${UNMAPPED}`, encodeTable(table));
      const used = proposals.length > 0 ? layouts.filter(isOwn) : reading.layouts.filter(isOwn);
      return {
        ...{ count: usable?.table.rows.length, account, unread_sheets: account && unreadSheets, heading, settings },
        ...(table.refs && { has_refs: true }),
        ...(used.length > 0 && { pins: used.map(pinOf) }),
        ...(proposals.length > 0 && { proposals }),
      };
    },
  };

  function isOwn(layout: KnownLayout) {
    return layout.by === 'profile' && layout.source === source.name;
  }
}

/** A mapping that frames a file anew has another header than the last reading found, and must still undo it. */
const reframing = (source: TableSource, layouts: KnownLayout[]) =>
  layouts.filter(
    (each) =>
      each.by === 'session' &&
      each.source === source.name &&
      Object.values(framingOf(each)).some((value) => value !== undefined),
  );

/** A feedback workbook is not the whole delivery while a file that could not go into it has not come beside it. */
function lackingTask(files: DeliveredFile[], slots: Slot[]): Task[] {
  const findings = files.flatMap((workbook) => {
    const { lacks = [] } = workbook.feedback ?? {};
    const others = files.filter((file) => file !== workbook);
    // A file may come back under another name.
    const renamed = slots.filter(({ file }) => !file.feedback && !lacks.some(({ name }) => name === file.name));
    return lacks.flatMap(({ name, source }): Finding[] => {
      if (others.some((file) => file.name === name)) return [];
      const standIn = renamed.findIndex((slot) => slot.source.name === source);
      if (standIn >= 0 && renamed.splice(standIn, 1)) return [];
      const message = `${name} could not be read, so its rows are not in ${workbook.name}. Correct it and send it too. If it no longer belongs to the delivery, delete its line on the sheet "${MARKS.sheets.lacking}"`;
      return [{ stage: 'parsed', rule: 'file.lacking', severity: 'error', message, source, file: name }];
    });
  });
  const act: Task['act'] = async ({ report }) => findings.forEach(report);
  return findings.length > 0 ? [{ id: 'lacking', inputs: [], settings: findings, act }] : [];
}
