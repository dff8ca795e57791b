// Which errors a person may make warnings of, and the making of them.
import { REASON_SHOWN } from '../../../domain/mending/view.ts';
import { WAIVABLE_KEYWORDS } from '../../../domain/mending/waivable.ts';
import type { Place, Report } from '../../../domain/run/finding.ts';
import { shortened } from '../../../domain/words.ts';
import { sha256 } from '../../base/hash/index.ts';
import type { ContractOutline } from '../../contract/model/index.ts';

const hashed = (terms: unknown) => sha256(JSON.stringify(terms)).slice(0, 16);

/** The rules of fields and groups that can be waived, each with what it asks. */
function fieldRules({ entities }: ContractOutline): [string, unknown][] {
  return entities.flatMap(({ name: entity, key, fields, unique }) => [
    ...fields.flatMap((field) =>
      WAIVABLE_KEYWORDS.filter((keyword) => field[keyword] !== undefined && field[keyword] !== false)
        .filter((keyword) => keyword !== 'required' || !key.includes(field.name))
        .map((keyword): [string, unknown] => [`${entity}.${field.name}.${keyword}`, field[keyword]]),
    ),
    ...unique.map((group): [string, unknown] => [`${entity}.${group.join('+')}.unique`, group]),
  ]);
}

export const waivableRules = (contract: ContractOutline) => [
  ...contract.rules.map(({ name }) => name),
  ...fieldRules(contract).map(([name]) => name),
];

/** A hash of what a rule asks, which its wording does not change. Undefined for a rule that cannot be waived. */
export function termsOfRule(contract: ContractOutline, name: string): string | undefined {
  const rule = contract.rules.find((each) => each.name === name);
  if (rule) return hashed(rule.kind === 'shapes' ? rule.shapes.text : [rule.for, rule.assert.trim()]);
  const ofField = fieldRules(contract).find(([each]) => each === name);
  if (ofField) return hashed(ofField[1]);
  // A finding of a file of shapes is named by that file, and last by its constraint, which has a capital.
  const shapes = contract.shapes.find(({ path }) => name.startsWith(path.replace(/\.\w+$/, '.')));
  return shapes && /\.[A-Z]\w*$/.test(name) ? hashed(shapes.text) : undefined;
}

/** A waiver that holds in a run. Without `rows` it covers its whole rule. */
export interface Cover {
  id: string;
  rule: string;
  actor: string;
  reason: string;
  rows?: string[];
}

export const rowKey = ({ source, file, sheet, row }: Place) => JSON.stringify([source, file, sheet, row]);

export interface Waived extends Pick<Cover, 'id' | 'rule'> {
  count: number;
}

/** `report` passes findings on with those that are covered as warnings, and `waived` counts those. */
export function waiving(covers: Cover[], onward: Report): { report: Report; waived(): Waived[] } {
  const counted = covers.map((cover) => ({ ...cover, rows: cover.rows && new Set(cover.rows), count: 0 }));
  const report: Report = (finding) => {
    const { severity, rule, message } = finding;
    const covering = counted.filter(
      (each) => severity === 'error' && each.rule === rule && (each.rows?.has(rowKey(finding)) ?? true),
    );
    for (const each of covering) each.count++;
    const [cover] = covering;
    if (!cover) return onward(finding);
    const said = `${message.replace(/\.$/, '')}. Waived by ${cover.actor}: ${shortened(cover.reason, REASON_SHOWN)}`;
    onward({ ...finding, severity: 'warning', message: said, waived: cover.id });
  };
  return {
    report: covers.length === 0 ? onward : report,
    waived: () => counted.filter(({ count }) => count > 0).map(({ id, rule, count }) => ({ id, rule, count })),
  };
}
