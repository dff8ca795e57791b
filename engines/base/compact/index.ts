export { lowerBound } from '../../../domain/lower-bound.ts';
export { BlockFile, type Blocks, encodeBlocks } from './blocks.ts';
export { startsByCount } from './counting.ts';
export { IntList } from './int-list.ts';
export { sharedInts } from './shared.ts';
export { fillAt, tally } from './tally.ts';
export { TextList, viewOf, WORD } from './text-list.ts';
export { TextPool } from './text-pool.ts';
