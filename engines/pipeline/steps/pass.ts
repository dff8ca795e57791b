import type { BlobRef, DeliveredFile } from '../../../domain/files/files.ts';
import type { Save } from '../../../domain/mending/mending.ts';
import type { Profile } from '../../../domain/profile/profile.ts';
import type { AutomaticStage, Report } from '../../../domain/run/finding.ts';
import type { Precedent } from '../../../domain/run/precedent.ts';
import type { TokenUse } from '../../../domain/run/stage-work.ts';
import type { ByteSource } from '../../base/bytes/index.ts';
import type { Content } from '../../base/hash/index.ts';
import type { JobContext } from '../../base/job/index.ts';
import type { Contract } from '../../contract/model/index.ts';
import type { Model } from '../../read/documents/index.ts';
import {
  type Artifact,
  type ArtifactState,
  type ArtifactStore,
  openArtifact,
  type TaskRecord,
} from '../package/index.ts';
import type { Across } from './across/across.ts';

/** A delivery and a contract, and the means to work on them. */
export interface Delivery {
  artifactStore: ArtifactStore;
  contract: Contract;
  files: DeliveredFile[];
  /** A local path of a delivered file that is not stored yet. */
  original?(file: DeliveredFile): string | undefined;
  corrections: BlobRef[];
  mappings?: BlobRef[];
  /** Without them, those of the last manifest stand. The same goes for the supplier's standing `waivers`. */
  mendings?: BlobRef[];
  waivers?: Save[];
  /** The supplier's. It takes the place of what the last manifest has pinned. */
  profile?: Profile;
  round: number;
  /** Takes the place of what the last manifest has pinned. */
  precedent?: Partial<Precedent>;
  /** What it takes from its slot and from other deliveries. */
  across?: Across;
  /** The configured model's name, if there is one. */
  modelName?: string;
  /** Given only where this process may wait for the model. */
  asking?: { model: Model; signal: AbortSignal };
  /** The model has been asked in this pass, so its failures stand. */
  extracted?: boolean;
  context: JobContext;
}

/** One pass over the steps. */
export interface Pass extends Delivery {
  corrections: Artifact[];
  mappings: Artifact[];
  mendings: Artifact[];
  waivers: Save[];
  profile: Profile;
  precedent: Precedent;
  /** The work of this pass so far, done or reused, in order. */
  tasks: TaskRecord[];
  /** Earlier work, by task id. */
  prior: Map<string, TaskRecord>;
  /** What this pass made and still has in memory, by the name of the artifact that it would otherwise load. */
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
  /** The part of the contract that shapes the work, as JSON. It is read again when the work is done. */
  settings: unknown;
  /** Other settings under which earlier work holds as well. */
  alsoHeld?: unknown[];
  /** For a task in the `background` of a step: it settles once the work needs this thread no longer. */
  handedOver?: Promise<void>;
  /** Returns the task's summary. */
  act(work: TaskOutput): Promise<unknown>;
}

export interface TaskOutput {
  /** Starts to write an artifact. The task ends when all of them are stored. */
  put(name: string, content: Content): void;
  /** Lists an artifact that is stored already. */
  keep(artifact: Artifact): void;
  report: Report;
  errors(): number;
}

export interface Step {
  stage: AutomaticStage;
  /** The state that the package must reach by it. */
  state: ArtifactState;
  guard(pass: Pass): boolean;
  /** Each round of tasks is listed when the one before it has ended. The tasks of a round run together. */
  rounds: ((pass: Pass) => Task[] | Promise<Task[]>)[];
  /** Tasks that work on other cores while the rounds run. Their records come last, and only they are evidence. */
  background?(pass: Pass): Task[];
}

export const taskOf = (pass: Pass, id: string) => pass.tasks.find((task) => task.id === id);

/** An artifact of a task that ended without error. */
export function madeBy(pass: Pass, id: string, name: string): Artifact | undefined {
  const task = taskOf(pass, id);
  return task?.errors === 0 ? task.artifacts.find((artifact) => artifact.name === name) : undefined;
}

/** What the last stage in this process made, by the hash of its artifact. The collector may take it at any time. */
const leftOver = new Map<string, WeakRef<object>>();

/** The next stage mostly runs in the same process, and then need not load and index what this one has made. */
export function leaveInMemory({ tasks, inMemory }: Pass): void {
  leftOver.clear();
  for (const { name, sha256 } of tasks.flatMap(({ artifacts }) => artifacts))
    if (inMemory.has(name)) leftOver.set(sha256, new WeakRef(inMemory.get(name) as object));
}

/** An artifact's content, which is then held no longer, since its taker may change it. */
export async function take<Loaded>(
  pass: Pass,
  artifact: Artifact,
  load: (content: ByteSource) => Loaded,
): Promise<Loaded> {
  const held = (pass.inMemory.get(artifact.name) ?? leftOver.get(artifact.sha256)?.deref()) as Loaded | undefined;
  pass.inMemory.delete(artifact.name);
  leftOver.delete(artifact.sha256);
  return held ?? load(await openArtifact(pass.artifactStore, artifact));
}

export const jsonText = (value: unknown) => `${JSON.stringify(value, null, 2)}\n`;
