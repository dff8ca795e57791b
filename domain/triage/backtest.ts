// A draft contract tried on past deliveries.
import type { EntityAccount } from '../run/account.ts';
import type { ContractRef, TokenUse } from '../run/stage-work.ts';
import type { Health } from '../session/health.ts';
import { counted, grouped } from '../words.ts';
import { type Score, totalScore } from './score.ts';

export interface RuleChange {
  rule: string;
  severity: 'error' | 'warning';
  before: number;
  after: number;
}

/** An entity's records before and after. Sums are delivered content, so only their fields are named. */
export interface EntityChange {
  entity: string;
  before: number;
  after: number;
  sums: string[];
}

interface Comparison {
  before: Health;
  after: Health;
  rules: RuleChange[];
  /** Absent from what 0.2.0 stored. */
  entities?: EntityChange[];
}

/** What the draft does to one delivery, or why that is not known. */
export type Trial = (Comparison | { skipped: string }) & { usage?: TokenUse; extraction?: Score };

export interface Backtest {
  id: string;
  /** The draft. */
  contract: ContractRef;
  status: 'running' | 'finished' | 'failed';
  failure?: string;
  started_at: string;
  updated_at: string;
  total: number;
  /** Tried or skipped. */
  done: number;
  tried: number;
  /** Whether the limit left deliveries out. */
  more: boolean;
  unchanged: number;
  changes: (Comparison & { session: string; supplier: string })[];
  skips: { session: string; reason: string }[];
  usage: TokenUse;
  /** Absent where no delivery that was tried has a document that a person has confirmed. */
  extraction?: Score;
}

type Counted = Pick<EntityAccount, 'name' | 'records'> & Partial<EntityAccount>;

const withoutScale = (sum: string) => sum.replace(/\.0*$|(\.\d*[1-9])0+$/, '$1');

/** A run that made no entities was stopped before them, and its health says so. A run of 0.2.0 has no sums to compare. */
export function entityChanges(before: Counted[], after: Counted[]): EntityChange[] {
  if (before.length === 0 || after.length === 0) return [];
  const hasSums = before.some(({ sums }) => sums);
  return [...new Set([...before, ...after].map(({ name }) => name))].flatMap((entity) => {
    const [was, is] = [before, after].map((entities) => entities.find(({ name }) => name === entity));
    const sums = Object.keys(hasSums ? { ...was?.sums, ...is?.sums } : {}).filter(
      (field) => withoutScale(was?.sums?.[field] ?? '0') !== withoutScale(is?.sums?.[field] ?? '0'),
    );
    const change = { entity, before: was?.records ?? 0, after: is?.records ?? 0, sums };
    return change.before !== change.after || sums.length > 0 ? change : [];
  });
}

export function entityChangeText({ entity, before, after, sums }: EntityChange): string {
  const records = before === after ? [] : `${grouped(before)} → ${counted(after, 'record')}`;
  return `${entity}: ${[records, sums.length > 0 ? `another sum of ${sums.join(', ')}` : []].flat().join(', ')}`;
}

export function resultsOf(trials: { session: string; supplier: string; trial: Trial }[]) {
  const usage = { calls: 0, input_tokens: 0, output_tokens: 0 };
  const changes: Backtest['changes'] = [];
  const skips: Backtest['skips'] = [];
  for (const { session, supplier, trial } of trials) {
    for (const kind of ['calls', 'input_tokens', 'output_tokens'] as const) usage[kind] += trial.usage?.[kind] ?? 0;
    if ('skipped' in trial) skips.push({ session, reason: trial.skipped });
    else if (trial.before !== trial.after || trial.entities?.length) {
      const { before, after, rules, entities } = trial;
      changes.push({ session, supplier, before, after, rules, entities });
    }
  }
  const tried = trials.length - skips.length;
  const extraction = totalScore(trials.flatMap(({ trial }) => trial.extraction ?? []));
  return { done: trials.length, tried, unchanged: tried - changes.length, changes, skips, usage, extraction };
}
