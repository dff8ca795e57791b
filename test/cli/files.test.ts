import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it } from 'vitest';
import { givenFiles } from '../../cli/files.ts';
import { scratch } from '../support/scratch.ts';

function namesOf(...paths: string[]) {
  const folder = scratch();
  for (const path of paths) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), '');
  }
  return givenFiles([folder]).map(({ name }) => name);
}

it('leaves clutter and hidden files out of a folder', () => {
  const clutter = ['.env', '.git/config', '__MACOSX/a.csv', 'may/~$a.xlsx', 'may/thumbs.db', 'Desktop.ini'];
  expect(namesOf('may/a.csv', ...clutter)).toEqual(['may/a.csv']);
});

it("takes a file that has the name of a package's folder", () => {
  expect(namesOf('a.csv', 'sources')).toEqual(['a.csv', 'sources']);
});
