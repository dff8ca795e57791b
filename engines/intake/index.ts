export { isClutter } from './names.ts';
export { type Keep, unpack } from './unpack.ts';
