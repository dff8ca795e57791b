import type { Table } from '../../base/table/index.ts';
import { mended } from '../../check/mend/index.ts';
import { encodeSnapshot } from '../../check/records/index.ts';
import { type Transformed, transform, transformSettings } from '../../check/transform/index.ts';
import { loadTable } from '../../read/tables/index.ts';
import { type Artifact, readBlob, type TaskRecord } from '../package/index.ts';
import { changesIn, landingIn } from './mended.ts';
import { type Pass, type Task, take } from './pass.ts';
import { replacedCodes } from './profile.ts';
import { draftTurtle } from './turtle.thread.ts';

export const TRANSLATE = 'translate';

/** `entities` and `tables` hold delivered content. A run of 0.2.0 has neither. */
export interface TranslateSummary extends Omit<Transformed, 'dataset'> {
  records: Record<string, number>;
}

export function translateTasks(pass: Pass): Task[] {
  const { contract } = pass;
  const parsed = pass.tasks.filter(({ state }) => state === 'parsed');
  const inputs = parsed.map((task) => recordsIn(task)!);
  const codes = replacedCodes(pass.tasks).map(({ entity, field, value, code }) => ({ entity, field, value, code }));
  const act: Task['act'] = async ({ put, report, errors }): Promise<TranslateSummary> => {
    pass.context.progress({ message: 'Building the graph' });
    draftTurtle.prepare({ bytes: inputs.reduce((sum, { bytes }) => sum + bytes, 0) });
    const landing = await landingIn(pass.artifactStore, pass);
    const tables = await Promise.all(
      parsed.map(async ({ folder }, at) => mended(await tableIn(pass, inputs[at]!), landing.tables[folder!])),
    );
    const { dataset, ...summary } = await transform(contract, tables, report, pass.context, codes);
    if (errors() === 0) {
      pass.inMemory.set('graph.bin', dataset);
      put('graph.bin', encodeSnapshot(dataset));
    }
    const counts = dataset.entities.map(({ entity, nodes }) => [entity, nodes.length]);
    return { ...summary, records: Object.fromEntries(counts) };
  };
  return [
    {
      id: TRANSLATE,
      repeatable: true,
      inputs,
      settings: [transformSettings(contract), ...codes, ...changesIn(pass)],
      act,
    },
  ];
}

/** The artifact that holds a parsed file's rows or records. */
export const recordsIn = ({ artifacts }: TaskRecord) =>
  artifacts.findLast(({ name }) => /\/(rows\.bin|parsed\.json)$/.test(name));

export async function tableIn(pass: Pass, artifact: Artifact): Promise<Table> {
  if (artifact.name.endsWith('.bin')) return take(pass, artifact, loadTable);
  const { documentTable } = await import('../../read/documents/index.ts');
  return documentTable(JSON.parse((await readBlob(pass.artifactStore, artifact, artifact.name)).toString()));
}
