// Which of the supplier's own codes the delivery has. They are replaced later, so a new code reads no file again.
import type { Landing } from '../../../domain/mending/landing.ts';
import { codeKey } from '../../../domain/profile/merge.ts';
import type { Table } from '../../base/table/index.ts';
import { withEdits } from '../../check/mend/index.ts';
import { codeListsOf, unpivoted, withCodesReplaced } from '../../check/transform/index.ts';
import { loadTable } from '../../read/tables/index.ts';
import { type Artifact, openArtifact } from '../package/index.ts';
import { landingIn } from './mended.ts';
import type { Pass, Task } from './pass.ts';
import { CODES, type CodesSummary, knownIn } from './profile.ts';
import { readingsIn } from './readings.ts';
import { recordsIn, tableIn } from './translate.ts';

export async function codeTasks(pass: Pass): Promise<Task[]> {
  const { contract } = pass;
  const { codes } = await knownIn(pass);
  const origins = new Map(codes.map((code) => [codeKey(code), code.by]));
  const own = new Set(
    codes.filter(({ by }) => by === 'session').map(({ value, code }) => JSON.stringify([value, code])),
  );
  const summary: CodesSummary = {};
  let landing: Landing | undefined;
  for (const { source, folder, parse } of codes.length > 0 ? readingsIn(pass) : []) {
    const stored = parse && recordsIn(parse);
    const coded = [...codeListsOf(contract, source)]
      .filter(([, lists]) =>
        lists.some((list) => codes.some((code) => code.entity === list.entity && code.field === list.field)),
      )
      .map(([column]) => column);
    if (!stored || coded.length === 0) continue;
    landing ??= await landingIn(pass.artifactStore, pass);
    // An edit that does just what a code of the session does is a use of that code, which the profile should learn.
    const edits = (landing.tables[folder]?.edits ?? []).filter(
      ({ old, value }) => !own.has(JSON.stringify([old, value])),
    );
    const table = withEdits(await columnsIn(pass, stored, coded), edits);
    const { replacements } = withCodesReplaced(contract, unpivoted(table), codes);
    if (replacements.length > 0)
      summary[folder] = replacements.map((each) => ({ ...each, by: origins.get(codeKey(each))! }));
  }
  if (Object.keys(summary).length === 0) return [];
  return [{ id: CODES, preparatory: true, inputs: [], settings: summary, act: async () => summary }];
}

/** A copy, so that the table in memory stays as it was read. */
async function columnsIn(pass: Pass, stored: Artifact, names: string[]): Promise<Table> {
  if (!stored.name.endsWith('.bin')) return tableIn(pass, stored);
  const content = await openArtifact(pass.artifactStore, stored);
  return loadTable(content, ({ name }, { unpivot }) => names.includes(name) || name === unpivot?.values_to);
}
