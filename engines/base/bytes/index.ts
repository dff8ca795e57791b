export { DamagedArtifact } from './damaged.ts';
export { areFramesWhole, framesIn } from './frames-read.ts';
export { encodeFrames, type Frame, frameOf, type HeadBlob, joinFrames } from './frames-write.ts';
export { type RangeReader, SMALL_BYTES, stampOfFile } from './plain.ts';
export { type ByteSource, chunksOf, openReader, rangeOf, sizeOf } from './source.ts';
