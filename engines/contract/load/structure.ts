// From the text of `contract.yaml` to a value of the right form.

import { isSeq, LineCounter, type Node, parseDocument, visit, type YAMLError } from 'yaml';
import * as z from 'zod';
import { normalized } from '../../../domain/normalize.ts';
import { suggestion } from '../expressions/index.ts';
import { ContractError } from './problems.ts';
import { contractSchema, type Written } from './schema.ts';
import { at, fail, keyOf, type Spot } from './spot.ts';

const QUOTING = 'If the value holds ": " or " #", or starts with a sign such as ! [ { * or a quote, put it in quotes';
const YAML_ADVICE: Partial<Record<YAMLError['code'], string>> = {
  TAB_AS_INDENT: 'YAML does not allow tabs for indentation; use spaces',
  MULTIPLE_DOCS: 'A contract is one YAML document; remove the --- line',
  BLOCK_AS_IMPLICIT_KEY: `This line is not "key: value", or is indented wrongly. ${QUOTING}`,
  UNEXPECTED_TOKEN: `Unexpected text. ${QUOTING}`,
  TAG_RESOLVE_FAILED: 'YAML reads a leading ! as a tag; put the value in quotes',
  BAD_DQ_ESCAPE: 'A backslash between double quotes starts an escape; use single quotes, or double the backslash',
};

const MAX_ALIASES = 5000;
const MAX_DEPTH = 40;

/** A no-break space where YAML needs a plain one: in the indentation, or after a key. */
const PASTED = /^ *([\w-]+:)?\u00a0/m;

export function readStructure(text: string): { written: Written; root: Spot } {
  const root = parse(text);
  const value = plainValue(root);
  // Compiling the schema would take longer than this one use of it.
  let result = contractSchema.safeParse(value, { reportInput: true, jitless: true });
  const issues = result.error?.issues.flatMap(closest) ?? [];
  for (const issue of issues) report(root, issue);
  // An unknown key harms nothing else, so the rest is checked without it.
  if (issues.length > 0 && issues.every((issue) => issue.code === 'unrecognized_keys')) {
    for (const { path, keys } of issues) {
      const holder = path.reduce((parent, step) => Reflect.get(parent, step), value as object);
      for (const key of keys) Reflect.deleteProperty(holder, key);
    }
    result = contractSchema.safeParse(value);
  }
  if (!result.success) throw new ContractError(root.review.errors);
  return { written: result.data, root };
}

function parse(text: string): Spot {
  const lines = new LineCounter();
  // Repeated keys are found in `plainValue`, where `1` and `"1"` are one key and `1` and `01` are two.
  const document = parseDocument(text, { lineCounter: lines, merge: true, prettyErrors: false, uniqueKeys: false });
  const review = { text, document, aliases: new Map(), lines, errors: [], warnings: [] };
  const root: Spot = { review, node: document.contents ?? undefined, offset: 0, keyOffset: 0 };
  // What follows a syntax error is mostly its echo.
  const error = document.errors[0] ?? document.warnings[0];
  const pasted = PASTED.exec(text);
  if (pasted && (error || pasted[1] === undefined)) {
    const message = 'This is a no-break space, as text copied from a page has; replace each with a plain space';
    fail({ ...root, offset: pasted.index + pasted[0].length - 1 }, message);
    throw new ContractError(review.errors);
  }
  if (!error) return root;
  const advice = text.startsWith('```', error.pos[0])
    ? 'Remove the ``` lines, which are Markdown'
    : YAML_ADVICE[error.code];
  fail({ ...root, offset: error.pos[0] }, advice ?? `This is not valid YAML: ${error.message}`);
  throw new ContractError(review.errors);
}

/** The document with each scalar as its source text. Only a key with no value, or with `null`, is null. */
function plainValue(root: Spot): unknown {
  const { document, aliases, errors } = root.review;
  const failAt = (range: number[] | null | undefined, message: string) =>
    fail({ ...root, offset: range?.[0] ?? 0 }, message);
  const keysSeen = new Map<unknown, Set<unknown>>();
  const anchors = new Map<string, Node>();
  visit(document, {
    Scalar(role, node, path) {
      if (node.anchor) anchors.set(node.anchor, node);
      if (typeof node.value === 'symbol') return;
      if (node.tag === '!') failAt(node.range, YAML_ADVICE.TAG_RESOLVE_FAILED!);
      if (node.value !== null || role === 'key' || isSeq(path.at(-1))) {
        node.value = normalized(typeof node.value === 'string' ? node.value : (node.source ?? ''));
      }
      if (role !== 'key') return;
      if (node.value === '__proto__') failAt(node.range, '"__proto__" cannot be used as a name');
      const seen = keysSeen.get(path.at(-2)) ?? new Set();
      if (seen.has(node.value)) failAt(node.range, `"${node.value}" is given twice; remove or rename one`);
      keysSeen.set(path.at(-2), seen.add(node.value));
    },
    Collection(_, node, path) {
      if (node.anchor) anchors.set(node.anchor, node);
      if (path.length < MAX_DEPTH) return undefined;
      failAt(node.range, 'This is nested too deeply');
      return visit.BREAK;
    },
    Alias(_, node) {
      const target = anchors.get(node.source);
      if (!target) failAt(node.range, 'YAML reads a leading * as an alias; put the value in quotes');
      else if (aliases.set(node, target).size === MAX_ALIASES)
        failAt(node.range, `A contract must have fewer than ${MAX_ALIASES} aliases`);
    },
  });
  try {
    if (errors.length === 0) return document.toJS({ maxAliasCount: 10_000 }) ?? {};
  } catch (error) {
    fail(root, `This is not valid YAML: ${(error as Error).message}`);
  }
  throw new ContractError(errors);
}

type Issue = z.core.$ZodIssue;

/** For a value that may take several forms, the issues of the form that it has. */
function closest(issue: Issue): Issue[] {
  if (issue.code !== 'invalid_union') return [issue];
  const fitting = issue.errors.find((form) => form.some((each) => each.code !== 'invalid_type' || each.path.length));
  return (fitting ?? issue.errors[0]!).flatMap((each) => closest({ ...each, path: [...issue.path, ...each.path] }));
}

const FORMS: Record<string, string> = { string: 'a single value', array: 'a list, such as [a, b]' };

function report(root: Spot, issue: Issue): undefined {
  const spot = at(root, ...issue.path);
  const name = issue.path.join('.') || 'The contract';
  if (issue.code === 'unrecognized_keys') {
    const known = keysAt(contractSchema, issue.path);
    for (const key of issue.keys) fail(keyOf(at(spot, key)), `Unknown key "${key}"${suggestion(key, known)}`);
  } else if (issue.input === undefined) {
    fail(spot, `${name} is missing`);
  } else if (issue.input === null) {
    fail(keyOf(spot), `${name} has no value`);
  } else if (issue.code === 'invalid_value') {
    const written = String(issue.input);
    fail(spot, `${name} cannot be "${written}"${suggestion(written, issue.values.map(String))}`);
  } else if (issue.code === 'invalid_type') {
    const hint = issue.expected === 'string' ? '; put it in quotes if it starts with [ or {' : '';
    fail(spot, `${name} must be ${FORMS[issue.expected] ?? 'a mapping of keys to values'}${hint}`);
  } else {
    fail(spot, `${name} ${issue.message}`);
  }
}

function keysAt(schema: z.core.$ZodType, path: PropertyKey[]): string[] {
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodNullable) return keysAt(schema.unwrap(), path);
  if (schema instanceof z.ZodUnion) return schema.options.flatMap((option) => keysAt(option, path));
  if (schema instanceof z.ZodRecord) return keysAt(schema.valueType, path.slice(1));
  if (!(schema instanceof z.ZodObject)) return [];
  return path.length === 0 ? Object.keys(schema.shape) : keysAt(schema.shape[String(path[0])], path.slice(1));
}
