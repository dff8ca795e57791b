import { stripVTControlCharacters } from 'node:util';
import { styled } from './text.ts';

const widthOf = (cell: string) => [...stripVTControlCharacters(cell)].length;

/** Columns under their headers. A cell may be styled, so users' text in it must already be `plain`. */
export function tableLines(headers: string[], rows: string[][]): string[] {
  const all = [headers.map((header) => styled('dim', header)), ...rows];
  const widths = headers.map((_, column) => all.reduce((most, row) => Math.max(most, widthOf(row[column]!)), 0));
  const padded = (cell: string, column: number) => cell + ' '.repeat(widths[column]! - widthOf(cell));
  return all.map((row) => row.map(padded).join('  ').trimEnd());
}

const UNITS = [
  ['d', 86_400],
  ['h', 3600],
  ['min', 60],
] as const;

export function ageOf(time: string): string {
  const seconds = Math.max((Date.now() - Date.parse(time)) / 1000, 0);
  const [unit, size] = UNITS.find(([, each]) => seconds >= each) ?? ['s', 1];
  return `${Math.floor(seconds / size)} ${unit}`;
}
