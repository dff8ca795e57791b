export { DamagedArtifact } from './damaged.ts';
export { areFramesWhole, readFrameIndex } from './frames-read.ts';
export { encodeFrames } from './frames-write.ts';
export { type RangeReader, SMALL_BYTES } from './plain.ts';
export { type ByteSource, chunksOf, openReader, rangeOf, sizeOf } from './source.ts';
