export { rerun } from './rerun.ts';
export { session } from './session.ts';
