export { askForColumns } from './ask.ts';
export { proposeCodes } from './codes.ts';
export { proposeColumns } from './columns.ts';
export { changeInLook, lookOf, looksMoved } from './look.ts';
export { countReadable } from './readable.ts';
export { proposeSettings } from './settings.ts';
export { proposeSources } from './sources.ts';
export type { WantedColumn, WantedSource } from './wanted.ts';
