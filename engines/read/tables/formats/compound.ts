// Old Office files, files with a password and Outlook's messages share one container ([MS-CFB]).

import { type ByteSource, rangeOf, sizeOf } from '../../../base/bytes/index.ts';
import { sheetJs } from '../binary/library.ts';
import { LIMITS } from '../limits.ts';
import { pastLimit, Unreadable } from '../problem.ts';
import type { Refusal } from './refused.ts';
import { checkSectors } from './sectors.ts';

const KINDS: [string, Refusal][] = [
  ['__properties_version1.0', 'mail'],
  ['EncryptedPackage', 'password'],
  ['WordDocument', 'document'],
  ['PowerPoint Document', 'document'],
];

/** All of a file that is read in one piece. */
export function wholeFile(input: ByteSource): Buffer {
  if (sizeOf(input) > LIMITS.binaryBytes)
    throw pastLimit('The file', LIMITS.binaryBytes, 'bytes', 'Send its tables as .xlsx or CSV');
  return rangeOf(input);
}

/** Gives a stream at the top of the container, by its name. */
export function compoundStreams(bytes: Buffer): (name: string) => Buffer | undefined {
  checkSectors(bytes);
  const { CFB } = sheetJs();
  const container = CFB.read(bytes, { type: 'buffer' });
  return (name) => {
    const content: Uint8Array | undefined = CFB.find(container, `/${name}`)?.content;
    return content && Buffer.from(content);
  };
}

/** The records of its workbook, or what else it is. */
export function openCompound(input: ByteSource): Buffer | Refusal {
  const bytes = wholeFile(input);
  try {
    const stream = compoundStreams(bytes);
    const kind = KINDS.find(([name]) => stream(name))?.[1];
    const records = stream('Workbook') ?? stream('Book');
    return kind ?? records ?? 'office';
  } catch {
    throw new Unreadable('table.damaged', 'The Office file is damaged or cut short. Save and send it again');
  }
}
