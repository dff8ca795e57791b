// A reader's findings are about the delivered bytes, and a mending may settle them: their row is set aside, or their
// cell is changed. The reading's record is then revised, and keeps all that it first found for the case of an undo.
import type { LandedEdit, TableMends } from '../../../domain/mending/landing.ts';
import type { Finding } from '../../../domain/run/finding.ts';
import { isAboutWholeColumn } from '../../../domain/run/whole-column.ts';
import { sha256 } from '../../base/hash/index.ts';
import type { Table } from '../../base/table/index.ts';
import { withEdits } from '../../check/mend/index.ts';
import { findingsIn, findingsNames, readBlob, readFindingGroups, type TaskRecord } from '../package/index.ts';
import { executeTask } from './execute.ts';
import { changesIn, landingIn, storedTablesIn } from './mended.ts';
import type { Pass, Task } from './pass.ts';
import { type ParseSummary, tableTasks } from './tables.ts';

/** The name under which a revised reading keeps the findings that it first had, as if they were another task's. */
const firstFound = ({ id }: TaskRecord) => `${id}.delivered`;

/** These stand on one row, and speak of others too. */
const BEYOND_THEIR_ROW = ['table.merged-cells', 'table.second-table'];

/** It lists no task: the records of the readings are revised in their place. */
export async function settleReadings(pass: Pass): Promise<Task[]> {
  const isRevised = ({ summary }: TaskRecord) => (summary as ParseSummary | undefined)?.settled !== undefined;
  if (changesIn(pass).length === 0 && !pass.tasks.some(isRevised)) return [];
  const found = storedTablesIn(pass).filter(({ parse }) => isRevised(parse!) || parse!.errors + parse!.warnings > 0);
  const landing = found.length > 0 ? await landingIn(pass.artifactStore, pass) : undefined;
  for (const { folder, parse, summary } of found) {
    const { edits = [], set_aside = [] } = landing!.tables[folder] ?? {};
    const settled = edits.length + set_aside.length > 0 ? sha256(JSON.stringify([edits, set_aside])) : undefined;
    if (settled !== summary!.settled)
      pass.tasks[pass.tasks.indexOf(parse!)] = await revised(pass, parse!, { edits, set_aside }, settled);
  }
  return [];
}

async function revised(pass: Pass, record: TaskRecord, mends: Omit<TableMends, 'waived'>, settled?: string) {
  const [first, present] = [firstFound(record), record.id].map((id) => Object.values(findingsNames(id)));
  const own = [...first!, ...present!];
  const id = record.artifacts.some(({ name }) => first!.includes(name)) ? firstFound(record) : record.id;
  const findings: Finding[] = [];
  for await (const block of findingsIn(await readFindingGroups(pass.artifactStore, [{ ...record, id }])))
    findings.push(...block);
  const aside = new Set(mends.set_aside.map(({ row }) => row));
  const isGone = (finding: Finding) =>
    aside.has(finding.row!) && !isAboutWholeColumn(finding) && !BEYOND_THEIR_ROW.includes(finding.rule);
  const act: Task['act'] = async ({ put, report }) => {
    for (const [at, name] of settled ? Object.values(findingsNames(id)).entries() : []) {
      const stored = record.artifacts.find((each) => each.name === name)!;
      put(first![at]!, [await readBlob(pass.artifactStore, stored, name)]);
    }
    for (const finding of await afterEdits(pass, record, findings, mends.edits)) if (!isGone(finding)) report(finding);
  };
  const { artifacts, errors, warnings } = await executeTask(
    pass,
    { id: record.id, inputs: [], settings: null, act },
    record,
  );
  const kept = record.artifacts.filter(({ name }) => !own.includes(name));
  const summary: ParseSummary = { ...(record.summary as ParseSummary), settled };
  return { ...record, artifacts: [...kept, ...artifacts], errors, warnings, summary };
}

/**
 * Those of the findings that the reader has again when it reads the edited cells. It gains none that way: a total that
 * agreed as it was delivered has shown that no row is missing, whatever is corrected afterwards.
 */
async function afterEdits(
  pass: Pass,
  record: TaskRecord,
  findings: Finding[],
  edits: LandedEdit[],
): Promise<Finding[]> {
  const rows = new Set(edits.map(({ row }) => row));
  if (rows.size === 0 || !findings.some(({ rule, row }) => rows.has(row!) || rule.includes('total'))) return findings;
  const edit = (table: Table) => {
    for (const [at, column] of withEdits(table, edits).columns.entries()) Object.assign(table.columns[at]!, column);
  };
  const task = (await tableTasks({ ...pass, inMemory: new Map() }, edit)).find(({ id }) => id === record.id)!;
  const again: Finding[] = [];
  const summary = await task.act({ put() {}, keep() {}, report: (finding) => again.push(finding), errors: () => 0 });
  // The records are those of the first reading, so a reading that takes other rows for records says nothing of them.
  const passedOver = (of: unknown) => JSON.stringify((of as ParseSummary | undefined)?.account?.passed_over);
  if (passedOver(summary) !== passedOver(record.summary)) return findings;
  const placeOf = (finding: Finding) => `${finding.rule} ${isAboutWholeColumn(finding) ? finding.column : finding.row}`;
  const first = new Set(findings.map(placeOf));
  // A warning that a total could not be checked may give way to the error that it does not agree.
  const doubted = new Set(findings.flatMap(({ rule, row }) => (rule.includes('total') ? row : [])));
  return again.filter((finding) => first.has(placeOf(finding)) || doubted.has(finding.row));
}
