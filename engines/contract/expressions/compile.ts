// Type-checks the parser's tree and turns it into closures. The library's own evaluator is not used: it holds
// decimals as doubles, backtracks in `matches`, and scans a list anew for every record.
import { normalized } from '../../../domain/normalize.ts';
import { call } from './calls.ts';
import { type Code, type Context, combine, constant, type Reading, type Scope } from './code.ts';
import { typed } from './coerce.ts';
import { equality } from './equality.ts';
import { ExpressionError, LimitError } from './error.ts';
import { concatenation, listLiteral, mapLiteral, membership, subscript } from './lists.ts';
import { parseLiteral, parseNumber } from './numbers.ts';
import { arithmetic, choice, logical, not, ordering } from './operators.ts';
import type { Node, Syntax } from './syntax.ts';
import { is, nameOf } from './types.ts';

interface Options {
  reading?: Reading;
  /** The part of the expression to compile; by default, all of it. */
  node?: Node;
  /** Variables that live in slot 0. */
  variables?: Map<string, Code>;
}

export function compileSyntax(syntax: Syntax, scope: Scope, options: Options = {}): Code {
  const { node = syntax.root, variables = new Map(), reading } = options;
  return compile(node, { syntax, scope, variables, slots: { count: 1 }, compile }, reading);
}

function compile(node: Node, context: Context, reading: Reading = 'value'): Code {
  try {
    const field = fieldAt(node, context, reading);
    if (field) return field;
    // `text(x) == null` asks whether the cell is empty.
    const cell = reading === 'filled' && node.op === 'call' && node.args[0] === 'text' ? node.args[1][0] : undefined;
    if (cell) return compile(cell, context, reading);
    const code = labelled(operation(node, context), node);
    return reading === 'filled' ? filled(code) : code;
  } catch (error) {
    if (error instanceof RangeError || error instanceof LimitError)
      throw new ExpressionError('The expression is too large');
    if (error instanceof ExpressionError) error.offset ??= node.pos;
    throw error;
  }
}

function labelled(code: Code, node: Node): Code {
  if (node.op === 'id') return code;
  return { ...code, operator: node.op === 'call' || node.op === 'rcall' ? node.args[0] : node.op, offset: node.pos };
}

export function filled(code: Code): Code {
  return combine('boolean', [code], (frame) => {
    const value = code.run(frame);
    return value === undefined ? value : value !== null;
  });
}

function fieldAt(node: Node, context: Context, reading: Reading): Code | undefined {
  const { syntax, scope, variables } = context;
  const path = pathOf(node, syntax);
  const resolved = path && !variables.has(path[0]!) ? scope.resolve(path, reading) : undefined;
  if (node.op === '[]' && node.args[1].op === 'value' && typeof node.args[1].args === 'string') {
    // `o['unit price']` is how standard CEL reaches a name that is no identifier.
    const holder = compile(node.args[0], context);
    if (is('record', holder.type)) return scope.member!(holder, node.args[1].args, reading);
  }
  if (resolved || node.op !== '.') return resolved;
  const target = compile(node.args[0], context);
  const name = syntax.nameOf(node);
  if (is('record', target.type)) return scope.member!(target, name, reading);
  const advice = is('list', target.type) ? `; use .map(x, x.${name}) or .all(x, …) to reach its items` : '';
  throw new ExpressionError(`A value of type ${nameOf(target.type)} has no field "${name}"${advice}`);
}

function pathOf(node: Node, syntax: Syntax): string[] | undefined {
  if (node.op === 'id') return [syntax.nameOf(node)];
  return node.op === '.' ? pathOf(node.args[0], syntax)?.concat(syntax.nameOf(node)) : undefined;
}

const isNull = (node: Node) => node.op === 'value' && node.args === null;

function operation(node: Node, context: Context): Code {
  const sub = (part: Node) => compile(part, context);
  const sides = ([left, right]: [Node, Node]) => typed(node.op, sub(left), sub(right));
  switch (node.op) {
    case 'value':
      return literal(node.args, context.syntax.text.slice(node.start, node.end));
    case 'id':
      return context.variables.get(context.syntax.nameOf(node))!;
    case 'list':
      return listLiteral(node.args.map(sub), context);
    case 'map':
      return mapLiteral(
        node.args.map(([key, value]) => [sub(key), sub(value)]),
        context,
      );
    case '[]':
      return subscript(sub(node.args[0]), sub(node.args[1]), context);
    case 'call':
      return call(node.args[0], node.args[1], context);
    case 'rcall':
      return call(node.args[0], [node.args[1], ...node.args[2]], context);
    case '!_':
      return not(sub(node.args));
    case '-_':
      return arithmetic('*', ...typed('*', constant('integer', -1), sub(node.args)), context);
    case '?:':
      return choice(sub(node.args[0]), sub(node.args[1]), sub(node.args[2]), context);
    case '&&':
    case '||':
      return logical(node.op === '||', sub(node.args[0]), sub(node.args[1]));
    case '==':
    case '!=': {
      const [left, right] = node.args;
      if (!isNull(left) && !isNull(right)) return equality(node.op === '==', ...sides(node.args), context);
      const hasValue = compile(isNull(left) ? right : left, context, 'filled');
      return node.op === '==' ? not(hasValue) : hasValue;
    }
    case 'in':
      return membership(sub(node.args[0]), sub(node.args[1]), context);
    case '<':
    case '<=':
    case '>':
    case '>=':
      return ordering(node.op, ...sides(node.args), context);
    case '+':
    case '-':
    case '*':
    case '/':
    case '%': {
      const [left, right] = sides(node.args);
      const joinsLists = node.op === '+' && is('list', left.type);
      return joinsLists ? concatenation(left, right, context) : arithmetic(node.op, left, right, context);
    }
    default:
      throw new ExpressionError(`${node.op} is not supported`);
  }
}

/** A number is read from its source text, because the parser has rounded it to a double. */
function literal(value: unknown, source: string): Code {
  if (value === null) return constant('null', null);
  if (typeof value === 'string') return constant('string', normalized(value));
  if (typeof value === 'boolean') return constant('boolean', value);
  if (typeof value === 'bigint') return constant('integer', parseNumber(String(value)));
  if (typeof value !== 'number' || /e[+-]?\d{4}/i.test(source)) throw new ExpressionError(`${source} is not supported`);
  return constant('decimal', parseLiteral(source));
}
