export {
  FINDINGS_PER_BLOCK,
  type FindingGroup,
  FindingsWriter,
  findingsNames,
  readFindingGroups,
  type StoredGroup,
} from './findings-file.ts';
export { folderShelf, manifestIn } from './folder-shelf.ts';
export { type Content, chunksOf, hashFile, sha256, writeHashed } from './hashing.ts';
export { inspectFolder, type PackageError } from './inspect.ts';
export {
  type Artifact,
  type ArtifactState,
  artifactNamed,
  artifactsOf,
  ENGINE_VERSION,
  MANIFEST_FORMAT,
  type Manifest,
  type TaskRecord,
} from './manifest.ts';
export { keepFile, loadManifest, sessionKey, sessionShelf } from './session-shelf.ts';
export { DamagedArtifact, isIntact, pathOf, readBlob, type Shelf } from './shelf.ts';
export { areIntact, rankOf, readState } from './state.ts';
export { keySegment, type Store } from './store.ts';
