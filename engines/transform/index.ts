export { canonical, catalogCells } from './cells.ts';
export { transform } from './transform.ts';
export { transformSettings } from './settings.ts';
