import { join } from 'node:path';
import { recordStage, startRun } from '../../domain/run/runs.ts';
import type { Session } from '../../domain/session/session.ts';
import { ended } from '../../domain/session/stages.ts';
import { submit } from '../../domain/session/submit.ts';
import { type SessionView, viewOf } from '../../domain/session/view.ts';
import type { CheckResult } from '../../engines/pipeline/jobs/index.ts';
import { accountLines } from '../output/account.ts';
import { EXIT, printWarnings } from '../output/failure.ts';
import { findingGroupLines } from '../output/findings.ts';
import { healthText, stageLines } from '../output/stages.ts';
import { plain, print, printJson, printNext, quoted } from '../output/text.ts';
import { firstProposals, proposalLines } from './proposals.ts';
import { type ReplacedFile, replacedText } from './replaced.ts';

interface Asked {
  contract: string;
  paths: string[];
  out?: string;
  json?: boolean;
  supplier?: string;
  period?: string;
  previous?: string;
  columns: [column: string, header: string][];
  replaced: ReplacedFile[];
}

/** The session that these results would make on a server, by the same transitions. */
function sessionFor({ contract, files, stages }: CheckResult): SessionView {
  const [at, actor] = [new Date().toISOString(), 'check'];
  const session = submit('check', { actor, at, via: 'direct', contract, files: [], run: false }) as Session;
  Object.assign(session, { files, current_stage: 'uploaded' });
  session.stages.created = session.stages.uploaded = ended(0, 0, at);
  startRun(session, { action: 'run', actor }, at);
  for (const result of Object.values(stages)) recordStage(session, result, at);
  return viewOf(session);
}

export function showCheck(result: CheckResult, asked: Asked): void {
  const { contract, paths, out, json, columns, replaced } = asked;
  const session = sessionFor(result);
  process.exitCode = session.health === 'blocked' ? EXIT.blocked : EXIT.fine;
  printWarnings(result.contract_warnings);
  if (json) {
    const { current_stage, health, next_action, digest, stages, transformers, rules, records, omissions, files } =
      session;
    const { state, usage, account, proposals, groups, findings } = result;
    printJson({
      ...{ contract: session.contract, current_stage, health, next_action, digest, state, stages },
      ...{ error_count: session.error_count, warning_count: session.warning_count },
      ...{ transformers, rules, records, omissions, files, usage, account, proposals, groups, findings },
      replaced_files: replaced,
    });
    return;
  }
  print(
    `${plain(session.contract.name)}: ${healthText(session.health)}`,
    ...replaced.map((file) => plain(replacedText(file))),
    ...stageLines(session),
    ...accountLines(result.account),
    ...findingGroupLines(result.groups, result.findings),
    ...proposalLines(result.proposals),
  );
  const option = (name: 'supplier' | 'period' | 'previous') =>
    asked[name] === undefined ? '' : ` --${name} ${quoted(asked[name])}`;
  const given = [contract, ...(paths.length > 0 ? paths : [out!])].map(quoted).join(' ');
  const submitted = given + option('supplier') + option('period');
  const args = submitted + option('previous');
  const flags = (pairs: [string, string][]) => pairs.map((pair) => ` --column ${quoted(pair.join('='))}`).join('');
  const proposed = firstProposals(result);
  if (session.health !== 'blocked') {
    printNext(
      `waybill submit ${submitted} --wait${columns.length > 0 ? `, and then waybill map ID${flags(columns)}` : ''}`,
    );
  } else if (proposed.length > 0)
    printNext(`if those are right, waybill check ${args}${flags([...new Map([...columns, ...proposed])])}`);
  else if (out !== undefined)
    printNext(`fix what ${plain(join(out, 'findings.jsonl'))} lists, and run this command again`);
  else printNext(`waybill check ${args} --out DIR, to get every finding in DIR/findings.jsonl`);
}
