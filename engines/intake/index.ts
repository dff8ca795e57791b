export { type Keep, unpack } from './unpack.ts';
