import type { TransformerResult } from '../../domain/finding.ts';
import type { Contract } from '../contract/index.ts';
import { writeTurtle } from '../graph/index.ts';
import { type Artifact, readBlob } from '../package/index.ts';
import { encodeSnapshot, graphOf } from '../records/index.ts';
import { loadTable, type Table } from '../tables/index.ts';
import { transform, transformSettings } from '../transform/index.ts';
import { type Run, type Task, take } from './run.ts';

export const TRANSLATE = 'translate';

export interface TranslateSummary {
  transformers: Record<string, TransformerResult>;
  records: Record<string, number>;
}

export const prefixesOf = ({ base, prefixes }: Contract) => ({ ...prefixes, '': `${base}ns#` });

export function translateTasks(run: Run): Task[] {
  const { contract } = run;
  const inputs = run.tasks
    .filter(({ state }) => state === 'parsed')
    .map(({ artifacts }) => artifacts.findLast(({ name }) => /\/(rows\.bin|parsed\.json)$/.test(name))!);
  const act: Task['act'] = async ({ put, report, errors }): Promise<TranslateSummary> => {
    run.context.progress({ message: 'Building the graph' });
    const tables = await Promise.all(inputs.map((input) => tableIn(run, input)));
    const { dataset, transformers } = await transform(contract, tables, report, run.context);
    if (errors() === 0) {
      const graph = graphOf(dataset);
      run.inMemory.set('graph.bin', dataset);
      put('graph.bin', encodeSnapshot(dataset));
      put('graph.ttl', writeTurtle(graph, prefixesOf(contract)));
    }
    const counts = dataset.entities.map(({ entity, nodes }) => [entity, nodes.length]);
    return { transformers, records: Object.fromEntries(counts) };
  };
  return [
    { id: TRANSLATE, repeatable: true, inputs, settings: [transformSettings(contract), prefixesOf(contract)], act },
  ];
}

async function tableIn(run: Run, artifact: Artifact): Promise<Table> {
  if (artifact.name.endsWith('.bin')) return take(run, artifact, loadTable);
  const { documentTable } = await import('../documents/index.ts');
  return documentTable(JSON.parse((await readBlob(run.shelf, artifact, artifact.name)).toString()));
}
