import type { Feedback } from '../../../domain/files/files.ts';
import { groupBy } from '../../../domain/group-by.ts';
import type { Landing } from '../../../domain/mending/landing.ts';
import { cellName, type Finding } from '../../../domain/run/finding.ts';
import { shortened } from '../../../domain/words.ts';
import type { JobContext } from '../../base/job/index.ts';
import type { Table } from '../../base/table/index.ts';
import { wholeTables } from '../../check/mend/index.ts';
import type { Contract } from '../../contract/model/index.ts';
import { allFindings } from '../../output/browse/index.ts';
import { feedbackWorkbook, type UnreadRows } from '../../output/workbooks/index.ts';
import { readWholeSheets } from '../../read/tables/index.ts';
import { type ArtifactStore, artifactsOf, type Manifest, openArtifact } from '../package/index.ts';
import { deliveredIn, landingIn, limitedReading, readingsIn, savesIn } from '../steps/index.ts';

/** A package's feedback workbook. It replaces the files that it holds, so it holds a file whole or not at all. */
export async function feedbackOf(
  artifactStore: ArtifactStore,
  manifest: Manifest,
  contract: Contract,
  context: JobContext,
) {
  const landing = await landingIn(artifactStore, manifest);
  const whole = wholeTables(
    await savesIn(artifactStore, manifest),
    await deliveredIn(artifactStore, manifest),
    landing,
  );
  const tables: Table[] = [];
  const unread: UnreadRows[] = [];
  const byFile = groupBy(
    readingsIn(manifest).filter(({ type }) => type === 'table'),
    ({ file }) => file,
  );
  const lacks: Feedback['lacks'] = manifest.files.flatMap((file) =>
    file.problem !== undefined && !byFile.has(file) ? { name: file.name } : [],
  );
  for (const [file, readings] of byFile) {
    const stored = readings.flatMap(({ folder }) => whole.get(folder) ?? []);
    if (stored.length < readings.length) {
      lacks.push(...[...new Set(readings.map(({ source }) => source))].map((source) => ({ name: file.name, source })));
      continue;
    }
    tables.push(...stored);
    const left = readings.flatMap(({ summary }) => summary?.unread_sheets ?? []);
    const isWanted = (sheet: string) =>
      !readings.some((each) => each.sheet === sheet) &&
      !left.some(({ name, isSettled }) => name === sheet && isSettled);
    const names = left.map(({ name }) => name).filter(isWanted);
    if (names.length === 0) continue;
    const raw = artifactsOf(manifest).find(({ sha256 }) => sha256 === file.sha256)!;
    const source = contract.sources.find(({ name }) => name === readings[0]?.source);
    const encoding = file.options?.encoding ?? source?.encoding;
    const content = await openArtifact(artifactStore, raw);
    unread.push(...(await limitedReading(context, file.name, () => readWholeSheets(content, names, encoding))));
  }
  const beside = { files: manifest.files, lacks, unread };
  return feedbackWorkbook(contract, tables, notesIn(artifactStore, manifest, landing), beside);
}

/** The findings, and for each cell that the workbook has as it was edited, what it held before. */
async function* notesIn(
  artifactStore: ArtifactStore,
  manifest: Manifest,
  { tables }: Landing,
): AsyncGenerator<Finding> {
  yield* allFindings(artifactStore, manifest);
  for (const { source, file, sheet, folder } of readingsIn(manifest)) {
    const latest = new Map(tables[folder]?.edits.map((edit) => [cellName(edit.position, edit.row), edit]));
    for (const [cell, { row, old }] of latest) {
      const message = `${cell} has been changed in Waybill. It ${old === '' ? 'was empty' : `held "${shortened(old, 200)}"`}`;
      yield {
        stage: 'parsed',
        rule: 'mending.edit',
        severity: 'warning',
        message,
        source,
        file: file.name,
        sheet,
        row,
        cell,
      };
    }
  }
}
