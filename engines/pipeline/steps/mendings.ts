// The tasks that lay mendings over the tables. They come after the reading, so that an edit reads no file again.
import type { AsideRow, Landing } from '../../../domain/mending/landing.ts';
import { authorOf, inForce, type Saved, tiesOf } from '../../../domain/mending/mending.ts';
import { mendingText, REASON_SHOWN } from '../../../domain/mending/view.ts';
import { tableName } from '../../../domain/run/account.ts';
import type { Finding, Place } from '../../../domain/run/finding.ts';
import { counted, grouped, shortened } from '../../../domain/words.ts';
import { sha256 } from '../../base/hash/index.ts';
import {
  type Delivered,
  type Doubted,
  land,
  namedView,
  type RowAt,
  rowNumber,
  settleReturns,
  withDependants,
} from '../../check/mend/index.ts';
import { transformSettings } from '../../check/transform/index.ts';
import { unlessDamaged } from '../package/index.ts';
import {
  deliveredIn,
  LAND,
  type LandSummary,
  landedIn,
  landingIn,
  SET_ASIDE,
  type SetAsideSummary,
  savesIn,
  storedTablesIn,
} from './mended.ts';
import type { Pass, Task } from './pass.ts';
import { replacedCodes } from './profile.ts';

const hashOfAny = (lists: [string, unknown[]][]) => {
  const filled = lists.filter(([, list]) => list.length > 0);
  return filled.length > 0 ? sha256(JSON.stringify(filled)) : undefined;
};

export function landTasks(pass: Pass): Task[] {
  if (pass.mendings.length + pass.waivers.length === 0) return [];
  const stored = storedTablesIn(pass);
  const act: Task['act'] = async ({ put, report }): Promise<LandSummary> => {
    const saves = await savesIn(pass.artifactStore, pass);
    const landing = land(saves, await deliveredIn(pass.artifactStore, pass));
    await keepLastPlaces(pass, landing);
    put('work/landing.json', JSON.stringify(landing));
    // A standing waiver is meant for rows that need not come every time.
    for (const saved of inForce(saves).filter(({ save }) => !pass.waivers.includes(save))) {
      const rows = landing.lapsed[saved.mending.id];
      if (rows) report(lostRows(saved, rows, landing.moved?.[saved.mending.id]));
    }
    const tables = Object.entries(landing.tables);
    return {
      edits: hashOfAny(tables.map(([folder, { edits }]) => [folder, edits])),
      set_aside: hashOfAny(tables.map(([folder, { set_aside }]) => [folder, set_aside])),
      has_waivers: inForce(saves, 'waive').length > 0 || undefined,
    };
  };
  const inputs = [...pass.mendings, ...stored.map((each) => each.stored)];
  const settings = [stored.map(({ file, sheet }) => [file.name, file.sha256, sheet, file.added_at]), pass.waivers];
  return [{ id: LAND, preparatory: true, inputs, settings, act }];
}

/** A mending that has lapsed is cited where it was last seen. */
async function keepLastPlaces({ artifactStore, prior }: Pass, landing: Landing): Promise<void> {
  const [lost, last] = [Object.keys(landing.lapsed), prior.get(LAND)];
  if (lost.length === 0 || !last) return;
  const { moved = {} } = (await landingIn(artifactStore, { tasks: [last] }).catch(unlessDamaged)) ?? {};
  landing.moved = {
    ...Object.fromEntries(lost.flatMap((id) => (moved[id] ? [[id, moved[id]]] : []))),
    ...landing.moved,
  };
}

function lostRows(saved: Saved, lost: number, last?: Place): Finding {
  const named = tiesOf(saved.mending).length;
  const why = 'changed or gone, or can no longer be told from others';
  if (lost === named) return lapsed(saved, `${named === 1 ? 'Its row has' : 'Its rows have'} ${why}.`, 'parsed', last);
  const which = `${grouped(lost)} of its ${counted(named, 'row')}, which ${lost === 1 ? 'has' : 'have'} ${why}`;
  return warningOf(saved, `has lapsed for ${which}. It still applies to the rest`, 'parsed', last);
}

export const lapsed = (saved: Saved, why: string, stage: Finding['stage'] = 'parsed', last?: Place) =>
  warningOf(saved, `has lapsed. ${why} Undo it, and make it again if it is still needed`, stage, last);

function warningOf(saved: Saved, news: string, stage: Finding['stage'], last?: Place): Finding {
  const view = { ...namedView(saved), ...last };
  const { id, actor, reason, source, file, sheet } = view;
  const what = view.rule ? `a waiver of ${view.rule}` : mendingText(view);
  const message = `Mending ${id} by ${actor} (${what}; ${shortened(reason, REASON_SHOWN)}) ${news}`;
  return { stage, rule: 'mending.lapsed', severity: 'warning', message, source, file, sheet };
}

export function setAsideTasks(pass: Pass): Task[] {
  const landed = landedIn(pass);
  const hasRefs = storedTablesIn(pass).some(({ summary }) => summary?.has_refs);
  if (!landed?.set_aside && !hasRefs) return [];
  const { artifactStore, contract, context } = pass;
  const codes = replacedCodes(pass.tasks).map(({ entity, field, value, code }) => ({ entity, field, value, code }));
  const least = contract.sources.flatMap((each) =>
    each.type === 'table' ? [[each.name, each.min_rows] as const] : [],
  );
  const act: Task['act'] = async ({ put, report }): Promise<SetAsideSummary> => {
    const tables = await deliveredIn(artifactStore, pass);
    const all = await withDependants(contract, tables, await landingIn(artifactStore, pass), codes, context);
    const saves = await savesIn(artifactStore, pass);
    const { twice, doubted } = settleReturns(saves, tables, all);
    for (const [row, first] of twice) report(countsTwice(row, first));
    for (const each of doubted) report(mayCountTwice(each));
    const aside = Object.entries(all).filter(([, rows]) => rows.length > 0);
    put('work/set-aside.json', JSON.stringify(Object.fromEntries(aside)));
    const saved = new Map(inForce(saves).map((each) => [each.mending.id, each]));
    const byFolder = new Map(tables.map((table) => [table.folder, table]));
    for (const [folder, rows] of aside)
      for (const row of rows.filter(({ returned }) => !returned))
        report(setAside(byFolder.get(folder)!, row, saved.get(row.id)!, byFolder));
    for (const [source, rows] of least) {
      const own = tables.filter((table) => table.source === source);
      if (!own.some(({ folder }) => all[folder]!.length > 0)) continue;
      const left = own.reduce((sum, { table, folder }) => sum + table().rows.length - all[folder]!.length, 0);
      if (left < rows) report(tooFewLeft(source, left, rows));
    }
    const rows = Object.fromEntries(aside.map(([folder, { length }]) => [folder, length]));
    return { hash: hashOfAny(aside), rows };
  };
  // Undoing a set-aside that has lapsed changes no landing, and settles the doubt about its rows that have come back.
  const inputs = [...storedTablesIn(pass).map(({ stored }) => stored), ...(hasRefs ? pass.mendings : [])];
  const files = storedTablesIn(pass).map(({ file }) => file.sha256);
  const settings = [landed, transformSettings(contract), codes, least, files];
  return [{ id: SET_ASIDE, preparatory: true, inputs, settings, act }];
}

function setAside(table: Delivered, { row, depends_on }: AsideRow, saved: Saved, tables: Map<string, Delivered>) {
  const { source, file, sheet } = table;
  const { actor, reason: whole } = authorOf(saved);
  const reason = shortened(whole, REASON_SHOWN);
  const message = depends_on
    ? `Row ${row} is left out, since it depends on row ${depends_on.row} of ${tableName(tables.get(depends_on.folder)!)}, which ${actor} set aside: ${reason}`
    : `Row ${row} is left out, since ${actor} set it aside: ${reason}`;
  return {
    stage: 'parsed',
    rule: 'mending.set-aside',
    severity: 'warning',
    message,
    source,
    file,
    sheet,
    row,
  } as const;
}

const countsTwice = (again: RowAt, first: RowAt) =>
  returnedTwice(
    again,
    `It is also row ${rowNumber(first)} of ${tableName(first.delivered)}, so it would count twice. Set one of the two aside, or remove its file. If they are two records, clear the note of this one`,
  );

const mayCountTwice = ({ row, rival, id }: Doubted) =>
  returnedTwice(
    row,
    `Its first file has been replaced, and ${tableName(rival)} may hold a corrected copy, so that it would count twice. If so, set this row aside or remove its file. If not, undo ${id} or clear the note of this row`,
  );

function returnedTwice(again: RowAt, why: string): Finding {
  const { source, file, sheet } = again.delivered;
  const row = rowNumber(again);
  const message = `Row ${row} is a row that was set aside and has come back. ${why}`;
  return { stage: 'parsed', rule: 'mending.returned-twice', severity: 'error', message, source, file, sheet, row };
}

function tooFewLeft(source: string, left: number, least: number): Finding {
  const message = `Without the rows that are set aside, ${source} has ${counted(left, 'record')}, where \`min_rows\` asks for at least ${least}. Mend those rows instead, or send others`;
  return { stage: 'parsed', rule: 'table.min-rows', severity: 'error', message, source };
}
