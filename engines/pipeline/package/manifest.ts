import type { BlobRef, DeliveredFile } from '../../../domain/files/files.ts';
import type { Profile } from '../../../domain/profile/profile.ts';
import type { AutomaticStage } from '../../../domain/run/finding.ts';
import type { Precedent } from '../../../domain/run/precedent.ts';

export const MANIFEST_FORMAT = 1;

/** Part of every fingerprint. Raise it when a step would make other artifacts from the same inputs. */
export const ENGINE_VERSION = '3';

/** Every run that ends has one, unless 0.2.0 made it. */
export const ACCOUNT_FILE = 'account.json';

export const ARTIFACT_STATES = [
  'undefined',
  'received',
  'sanitized',
  'parsed',
  'translated',
  'validated',
  'reasoned',
  'dispatched',
] as const;

export type ArtifactState = (typeof ARTIFACT_STATES)[number];

export interface Artifact extends BlobRef {
  /** Its path in a package that is laid out as a folder. */
  name: string;
}

/** What one task made, and from what. */
export interface TaskRecord {
  id: string;
  stage: AutomaticStage | 'exported';
  /** The state that its artifacts are evidence of, if they are evidence of one. */
  state?: ArtifactState;
  /** For work on one delivered file, that file's folder, such as `sources/orders`. */
  folder?: string;
  /** A hash of the inputs, the settings that shaped the work and the engine's version. */
  fingerprint: string;
  /** The hash of each artifact that it read, by name. */
  inputs: Record<string, string>;
  artifacts: Artifact[];
  errors: number;
  warnings: number;
  summary?: unknown;
}

/** A run's package. It holds no time of day, so equal work has an equal hash. */
export interface Manifest {
  format: typeof MANIFEST_FORMAT;
  engine: string;
  contract: { name: string; version: string };
  files: DeliveredFile[];
  /** How often the model has been asked afresh, if it has. */
  round?: number;
  /** A package that 0.2.0 made has none. */
  precedent?: Precedent;
  /** The parts of the supplier's profile that the run used, if it used any. */
  profile?: Profile;
  tasks: TaskRecord[];
  /** Work of an earlier run on stages that this run has yet to reach. It may be reused, and is no evidence. */
  earlier?: TaskRecord[];
}

export const artifactsOf = (manifest: Manifest): Artifact[] => manifest.tasks.flatMap((task) => task.artifacts);

/** What a run took from other deliveries or from the model, which no step can make from the delivered files. */
const isPinnedInput = (name: string) => /^(?:previous|keys)\/|\/replies\.json$/.test(name);

/** All that a copy of the package needs. A run that was cut short has some of its pinned inputs only under `earlier`. */
export function artifactsToCopy(manifest: Manifest): Artifact[] {
  const own = artifactsOf(manifest);
  const names = new Set(own.map(({ name }) => name));
  const earlier = (manifest.earlier ?? []).flatMap((task) => task.artifacts);
  return [...own, ...earlier.filter(({ name }) => isPinnedInput(name) && !names.has(name))];
}

export const artifactNamed = (manifest: Manifest, name: string): Artifact | undefined =>
  artifactsOf(manifest).find((artifact) => artifact.name === name);

export function parseManifest(json: string): Manifest {
  const manifest: Manifest = JSON.parse(json) ?? {};
  if (manifest.format > MANIFEST_FORMAT) {
    throw new Error(`This package has format ${manifest.format}, which needs a newer Waybill`);
  }
  if (manifest.format !== MANIFEST_FORMAT || !Array.isArray(manifest.tasks)) throw new Error('Not a Waybill manifest');
  return manifest;
}

/** The artifacts that a run makes from its pinned inputs alone, and that are large enough to be worth dropping. */
export const isRemakeable = (name: string) =>
  /^(?:graph\.(?:ttl|bin)|reasoned\.ttl|report\.ttl|work\/inferred\.bin|sources\/.+\/rows\.bin)$/.test(name);
