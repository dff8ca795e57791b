import type { Finding, Report, RuleResult } from '../../../domain/run/finding.ts';
import {
  type Assertion,
  compileAssertion,
  compileMessage,
  ExpressionError,
  type Frame,
  type Input,
  LimitError,
  newFrame,
  type Program,
} from '../../contract/expressions/index.ts';
import type { AssertRule, Contract } from '../../contract/model/index.ts';
import type { Dataset } from '../records/index.ts';
import { columnOf, isAvailable, readerFor, recordsOf, type Surroundings } from './inputs.ts';
import { type Placer, placer } from './place.ts';

/** A rule may visit this many list items, which takes some seconds, and so many more for each record delivered. */
const STEPS = 200e6;
const STEPS_PER_RECORD = 100;

export function runAssertRule(
  rule: AssertRule,
  contract: Contract,
  dataset: Dataset,
  report: Report,
  surroundings: Surroundings = {},
  steps = [...dataset.entities, ...(surroundings.previous?.entities ?? [])].reduce(
    (sum, { nodes }) => sum + nodes.length * STEPS_PER_RECORD,
    STEPS,
  ),
): RuleResult {
  const { severity } = rule;
  const result: RuleResult = { status: 'passed', severity, checked: 0, failed: 0, not_evaluated: 0 };
  const assertion = compileAssertion(rule, contract);
  const lacksInput = !assertion.inputs.every((input) => isAvailable(input, surroundings));
  if (lacksInput || readsOmitted(assertion, dataset)) return { ...result, status: 'skipped' };

  const { watch, reset, findingOf } = placer(rule, assertion, dataset);
  const read = (input: Input) => readerFor(input, dataset, surroundings);
  const holds = bind(assertion, read, steps, watch);
  const message = bind(compileMessage(rule.message ?? defaultMessage(rule, assertion), rule, contract), read, steps);
  const say = (level: Finding['severity'], text: string, record?: number) => report(findingOf(level, text, record));

  const count = assertion.subject ? recordsOf(dataset, assertion.subject.name).nodes.length : 1;
  for (let record = 0; record < count; record++) {
    reset();
    try {
      const verdict = holds(record);
      if (typeof verdict === 'boolean') result.checked++;
      else result.not_evaluated++;
      if (verdict !== false) continue;
      result.failed++;
      if (rule.for || result.failed === 1) say(severity, message(record), record);
    } catch (error) {
      const isLimit = error instanceof LimitError || error instanceof RangeError;
      if (!isLimit && !(error instanceof ExpressionError)) throw error;
      result.status = 'crashed';
      if (isLimit) {
        say('error', `The rule was stopped because ${error.message}; relate records with == or a reference`);
        return { ...result, not_evaluated: count - result.checked };
      }
      result.not_evaluated++;
      say('error', `The rule has no result: ${error.message}`, record);
    }
  }
  if (result.status === 'crashed') return result;
  if (restsOnOmitted(assertion, dataset)) {
    if (count > 0 && result.checked === 0) return { ...result, status: 'skipped', not_evaluated: 0 };
  } else if (result.checked < count / 2) {
    const what = coverage(rule, assertion, result.checked, count);
    say('warning', `The rule could ${what}: a value that it needs is empty or faulty`);
  }
  return { ...result, status: result.failed > 0 ? 'failed' : 'passed' };
}

function coverage(rule: AssertRule, { subject }: Assertion, checked: number, count: number): string {
  if (checked > 0) return `be evaluated for only ${checked} of ${count} ${subject!.name} records`;
  return `not be evaluated for ${rule.for ? `any ${rule.for} record` : 'this delivery'}`;
}

function bind<Result>(
  { inputs, run }: Program<Result>,
  read: (input: Input) => Frame['inputs'][number],
  steps: number,
  watch: Placer['watch'] = (readers) => readers,
): (record: number) => Result {
  const frame = newFrame(steps, watch(inputs.map(read)));
  return (record) => {
    frame.slots[0] = record;
    return run(frame);
  };
}

const ownInputs = ({ inputs }: Assertion) =>
  inputs.flatMap((input) => (input.kind === 'delivery' || input.entity.isPrevious ? [] : input));

/** A rule that asks `delivered(Entity)` deals with that entity's absence itself. */
function readsOmitted(assertion: Assertion, dataset: Dataset): boolean {
  const inputs = ownInputs(assertion);
  const isOmitted = (name: string | undefined) => name !== undefined && recordsOf(dataset, name).omitted;
  const asked = inputs.filter(({ kind }) => kind === 'delivered').map(({ entity }) => entity.name);
  const read = inputs.flatMap((input) => [
    input.entity.name,
    input.kind === 'value' ? input.field.references : undefined,
  ]);
  return isOmitted(assertion.subject?.name) || read.some((name) => isOmitted(name) && !asked.includes(name!));
}

/** A field that comes from an omitted joined source is empty with good reason. */
const restsOnOmitted = (assertion: Assertion, dataset: Dataset) =>
  ownInputs(assertion).some(
    (input) => 'field' in input && columnOf(recordsOf(dataset, input.entity.name), input.field).omitted,
  );

function defaultMessage(rule: AssertRule, { ownFields }: Assertion): string {
  const plain = (text: string) => text.replace(/[{}]/g, '$&$&');
  const shown = rule.for ? ownFields.filter(({ name }) => !/[`{}]/.test(name)) : [];
  const values = shown.map(({ name }) => `${name} is {\`${name}\`}`).join(', ');
  return `${values ? `${values}; this` : 'This'} must hold: ${plain(rule.assert.trim().replace(/\s+/g, ' '))}`;
}
