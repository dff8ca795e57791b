export { canonical, catalogCells } from './cells.ts';
export { transform } from './transform.ts';
