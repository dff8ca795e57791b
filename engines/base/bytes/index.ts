export { type ByteSource, chunksOf, openReader, type RangeReader, rangeOf, SMALL_BYTES, sizeOf } from './source.ts';
