import { existsSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { hasCode } from '../../domain/errors.ts';
import { contractFolder, givenFiles, manifestOf, type ReadFlags, rawFilesOf, readOptionsOf } from '../files.ts';
import { Failure } from '../output/failure.ts';
import { EXAMPLES_PER_RULE } from '../output/findings.ts';
import { withPool } from '../pool.ts';
import { scratchFolder } from '../scratch.ts';
import { checkTried, columnAndHeader } from './proposals.ts';
import { replacedFiles } from './replaced.ts';
import { showCheck } from './show.ts';

/** `--json` lists this many findings of each rule, beside the true totals. */
const FINDINGS_PER_RULE = 1000;

interface Flags extends ReadFlags {
  out?: string;
  json?: boolean;
  column?: string[];
  supplier?: string;
  period?: string;
  previous?: string;
}

function previousIn({ previous, out }: Flags) {
  if (previous === undefined) return undefined;
  if (out !== undefined && resolve(out) === resolve(previous)) {
    throw new Failure('usage', '--out would overwrite the package that --previous names. Give it another folder');
  }
  return manifestOf(previous) ? { package: resolve(previous) } : { files: givenFiles([previous], { out }) };
}

export async function check(contract: string, paths: string[], flags: Flags): Promise<void> {
  if (flags.out !== undefined && existsSync(flags.out) && !statSync(flags.out).isDirectory()) {
    throw new Failure('usage', `${flags.out} is a file; --out takes a folder`);
  }
  const folder = contractFolder(contract);
  const files = paths.length === 0 && flags.out !== undefined ? rawFilesOf(flags.out) : givenFiles(paths, flags);
  // A package alone is checked with all that it has pinned. Beside other files or settings, it gives only its files.
  const alone = paths.length === 0 ? flags.out : paths.length === 1 && !readOptionsOf(flags) ? paths[0] : undefined;
  if (files.length === 0)
    throw new Failure('usage', 'Give the files to check, or --out with a folder that holds a package');

  const columns = (flags.column ?? []).map(columnAndHeader);
  const input = {
    columns,
    supplier: flags.supplier,
    period: flags.period,
    previous: previousIn(flags),
    contract: folder,
    files,
    package: alone !== undefined && manifestOf(alone) ? resolve(alone) : undefined,
    out: flags.out === undefined ? undefined : resolve(flags.out),
    scratch: scratchFolder(),
    examples: flags.json ? FINDINGS_PER_RULE : EXAMPLES_PER_RULE,
  };
  const replaced = await replacedFiles(paths.length > 0 ? paths : [flags.out!]);
  const result = await withPool((runJob) =>
    runJob('check', input).catch((error) => {
      if (!hasCode(error, 'limit.time', 'limit.memory')) throw error;
      return runJob('check', { ...input, fault: { code: error.code, message: error.message } });
    }),
  );
  checkTried(columns, result);
  showCheck(result, { ...flags, contract, paths, columns, replaced });
}
