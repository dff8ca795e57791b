// A quote that opens a cell by mistake, as in `"5 inch`, and one that happens to end a cell some lines on, make
// well-formed CSV in which the rows between are one cell.

/**
 * The position of a cell whose lines are the rest of its own row, whole rows and the start of another, or -1.
 * `width` is that of the rows before.
 */
export function swallowingCell(cells: string[], delimiter: string, width: number): number {
  return cells.findIndex((cell, position) => {
    if (!cell.includes('\n') || !cell.includes(delimiter)) return false;
    // Its first line must have the delimiters of the rest of a row, and its last those of a row's start.
    const needed = Math.min(width, cells.length) * 2 - cells.length - 1;
    if (needed > 0 && cell.split(delimiter, needed + 1).length <= needed) return false;
    const isSpaced = cells.some((other, index) => index > 0 && index !== position && /^ \S/.test(other));
    const count = (line: string) => delimitersIn(line, delimiter, isSpaced, cells.length);
    const [first = '', ...middle] = cell.split('\n');
    const last = middle.pop()!;
    const filled = middle.filter((line) => line.trim() !== '');
    // A comma or two in an honest text can fit a narrow table, so there the lines must also start as their row does.
    const start = kindOf(position === 0 ? first : cells[0]!, delimiter);
    if (cells.length <= (filled.length === 0 ? 3 : 2) && kindOf(last, delimiter) !== start) return false;
    return [width, cells.length].some(
      (each) =>
        count(first) === each - 1 - position &&
        count(last) === each - cells.length + position &&
        filled.filter((line) => count(line) === each - 1).length * 2 >= filled.length,
    );
  });
}

/** What a line's first cell starts with, where all digits count alike, and all capitals, and all small letters. */
const kindOf = (line: string, delimiter: string) =>
  (line.split(delimiter)[0]!.trim()[0] ?? '')
    .replace(/\d/, '0')
    .replace(/\p{Lu}/u, 'A')
    .replace(/\p{Ll}/u, 'a');

/** In prose a comma has a space behind it or ends the line, or stands in a number such as 1,000. */
function delimitersIn(line: string, delimiter: string, isSpaced: boolean, width: number): number {
  const parts = line.split(delimiter).slice(1);
  if (isSpaced || delimiter === '\t') return parts.length;
  // One delimiter to a row is thin evidence, so there a doubtful one does not count.
  return parts.filter((part) => !/^ +\S/.test(part) && (width > 2 || !/^(?:\d{3}\b.*)?\s*$/.test(part))).length;
}
