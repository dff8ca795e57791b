export { endsAtBlock, endsInLine } from './ending.ts';
export { type Keep, needsOpening, unpack } from './unpack.ts';
