export { BlockFile, type Blocks, encodeBlocks } from './blocks.ts';
export { IntList, lowerBound } from './int-list.ts';
export { TextPool, viewOf } from './text-pool.ts';
