export { BlockFile, type Blocks, encodeBlocks } from './blocks.ts';
export { IntList, lowerBound } from './int-list.ts';
export { SizedCache } from './sized-cache.ts';
export { TextPool, viewOf } from './text-pool.ts';
