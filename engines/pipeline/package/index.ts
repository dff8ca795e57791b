export {
  type ArtifactStore,
  isIntact,
  loadManifest,
  manifestText,
  openArtifact,
  openIntact,
  readBlob,
  unlessDamaged,
} from './artifact-store.ts';
export {
  type FindingGroup,
  findingsIn,
  findingsNames,
  joinedFindings,
  linesIn,
  readFindingGroups,
  type StoredGroup,
  splitLines,
} from './findings-file.ts';
export { FindingsWriter } from './findings-writer.ts';
export { folderArtifacts, manifestIn } from './folder.ts';
export { inspectFolder, type PackageError } from './inspect.ts';
export {
  ACCOUNT_FILE,
  type Artifact,
  type ArtifactState,
  artifactNamed,
  artifactsOf,
  artifactsToCopy,
  ENGINE_VERSION,
  isRemakeable,
  MANIFEST_FORMAT,
  type Manifest,
  type TaskRecord,
} from './manifest.ts';
export type { SessionStorage } from './session-storage.ts';
export { figuresOf, signedGraph, signedManifest } from './signed.ts';
export { areIntact, fileStates, rankOf, readState } from './state.ts';
