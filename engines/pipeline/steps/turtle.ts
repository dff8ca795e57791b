// No check reads the Turtle, so `graph.ttl` is made on another core while they run. What rests on it comes after them.
import type { Contract } from '../../contract/model/index.ts';
import { namespaceOf, writeTurtle } from '../../rdf/graph/index.ts';
import { isIntact, openArtifact } from '../package/index.ts';
import { inferredIn, snapshotOf, VALIDATE } from './checks.ts';
import { madeBy, type Pass, type Task, taskOf } from './pass.ts';
import { TRANSLATE } from './translate.ts';
import { draftTurtle } from './turtle.thread.ts';

const TURTLE = 'turtle';

const turtleOf = (pass: Pass) => madeBy(pass, TURTLE, 'graph.ttl')!;

export async function lacksTurtle(pass: Pass): Promise<boolean> {
  const graph = madeBy(pass, TRANSLATE, 'graph.bin');
  return graph !== undefined && !taskOf(pass, TURTLE) && isIntact(pass.artifactStore, graph);
}

/** An entity's name stands for the start of its records' IRIs, unless that name is taken or can be no prefix. */
function prefixesOf({ base, prefixes, entities }: Contract): Record<string, string> {
  const named = entities.filter(({ name }) => /^[A-Za-z]\w*$/.test(name) && name !== 'xsd');
  const ofRecords = Object.fromEntries(named.map(({ name }) => [name, namespaceOf(base, name)]));
  return { ...ofRecords, ...prefixes, '': `${base}ns#` };
}

export function turtleTasks(pass: Pass): Task[] {
  const graph = snapshotOf(pass);
  const prefixes = prefixesOf(pass.contract);
  let handOver: () => void;
  const handedOver = new Promise<void>((resolve) => {
    handOver = resolve;
  });
  const act: Task['act'] = async ({ put }) => {
    const snapshot = await openArtifact(pass.artifactStore, graph);
    put('graph.ttl', (draft) => {
      handOver();
      return draftTurtle({ snapshot, prefixes, draft }, { bytes: graph.bytes });
    });
  };
  return [{ id: TURTLE, inputs: [graph], settings: prefixes, handedOver, act }];
}

export function validatedTasks(pass: Pass): Task[] {
  const graph = turtleOf(pass);
  const act: Task['act'] = async ({ put }) =>
    put('validated.txt', `graph.ttl sha256:${graph.sha256} has no entity error\n`);
  return [{ id: 'validated', inputs: [graph, madeBy(pass, VALIDATE, 'report.ttl')!], settings: null, act }];
}

export function reasonedTasks(pass: Pass): Task[] {
  const graph = turtleOf(pass);
  const act: Task['act'] = async ({ put }) => {
    const inferred = await inferredIn(pass);
    // Turtle documents can be laid end to end, so the graph itself is not written again.
    put('reasoned.ttl', {
      head: [{ ...graph, content: await openArtifact(pass.artifactStore, graph) }],
      rest: inferred.size > 0 ? writeTurtle(inferred, prefixesOf(pass.contract)) : [],
    });
  };
  return [{ id: 'reasoned', inputs: [snapshotOf(pass), graph], settings: pass.contract.ontology, act }];
}
