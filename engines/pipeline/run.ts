import type { BlobRef, DeliveredFile } from '../../domain/files.ts';
import type { AutomaticStage, Report } from '../../domain/finding.ts';
import type { TokenUse } from '../../domain/stage-work.ts';
import type { Contract } from '../contract/index.ts';
import type { Model } from '../documents/index.ts';
import { type Artifact, type Content, pathOf, type Shelf, type TaskRecord } from '../package/index.ts';
import type { JobContext } from '../pool/index.ts';

/** A delivery and a contract, and the means to work on them. */
export interface Delivery {
  shelf: Shelf;
  contract: Contract;
  files: DeliveredFile[];
  /** A local path of a delivered file that is not on the shelf yet. */
  original?(file: DeliveredFile): string | undefined;
  corrections: BlobRef[];
  round: number;
  /** The configured model's name, if there is one. */
  modelName?: string;
  /** Given only where this process may wait for the model. */
  asking?: { model: Model; signal: AbortSignal };
  /** The model has been asked in this run, so its failures stand. */
  extracted?: boolean;
  context: JobContext;
}

/** One pass over the steps. */
export interface Run extends Delivery {
  /** The work of this run so far, done or reused, in order. */
  tasks: TaskRecord[];
  /** Earlier work, by task id. */
  prior: Map<string, TaskRecord>;
  /** What this run made and still has in memory, by the name of the artifact that it would otherwise load. */
  inMemory: Map<string, unknown>;
  usage: TokenUse;
  awaitsModel: boolean;
}

/** The unit of work and of reuse: it is done again only if its inputs or settings differ from last time. */
export interface Task {
  id: string;
  folder?: string;
  /** Set on a task whose artifacts are not themselves evidence of its step's state. */
  preparatory?: boolean;
  /** A command that names the stage repeats this task. */
  repeatable?: boolean;
  /** Stands in for the engine's version, for work that a change to the other engines must not undo. */
  version?: string;
  inputs: Artifact[];
  /** The part of the contract that shapes the work, as JSON. */
  settings: unknown;
  /** Returns the task's summary. */
  act(work: Work): Promise<unknown>;
}

export interface Work {
  /** Starts to write an artifact. The task ends when all of them are on the shelf. */
  put(name: string, content: Content): void;
  /** Lists an artifact that is on the shelf already. */
  keep(artifact: Artifact): void;
  report: Report;
  errors(): number;
}

export interface Step {
  stage: AutomaticStage;
  guard(run: Run): boolean;
  /** Each round of tasks is listed when the one before it has ended. The tasks of a round run together. */
  rounds: ((run: Run) => Task[] | Promise<Task[]>)[];
}

export const taskOf = (run: Run, id: string) => run.tasks.find((task) => task.id === id);

/** An artifact of a task that ended without error. */
export function madeBy(run: Run, id: string, name: string): Artifact | undefined {
  const task = taskOf(run, id);
  return task?.errors === 0 ? task.artifacts.find((artifact) => artifact.name === name) : undefined;
}

/** An artifact's content, which this run then holds no longer. */
export async function take<Loaded>(run: Run, artifact: Artifact, load: (path: string) => Loaded): Promise<Loaded> {
  const held = run.inMemory.get(artifact.name) as Loaded | undefined;
  run.inMemory.delete(artifact.name);
  return held ?? load(await pathOf(run.shelf, artifact));
}

export const jsonText = (value: unknown) => `${JSON.stringify(value, null, 2)}\n`;
