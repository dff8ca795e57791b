import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'yaml';

/** A shape of input whose cost could grow faster than its size. */
export interface GrowthFault {
  name: string;
  /** The smaller of the two sizes, and what it counts. */
  size: number;
  unit: string;
  /** Writes the input into an empty folder, and gives the arguments of `waybill check`: the contract, then the files. */
  write(folder: string, size: number): string[] | Promise<string[]>;
  /** The exit code of a right check, if it is not 0. */
  exitCode?: number;
}

/** Writes a contract and the other files of its folder, and gives that folder. */
export function writeContract(folder: string, contract: object, files: Record<string, string> = {}): string {
  const path = join(folder, 'contract');
  mkdirSync(path);
  const yaml = stringify({ name: 'growth', base: 'http://example.org/', ...contract });
  for (const [name, text] of Object.entries({ 'contract.yaml': yaml, ...files })) writeFileSync(join(path, name), text);
  return path;
}
