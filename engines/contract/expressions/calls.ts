import { compilePattern, PatternError } from '../../rdf/xsd/index.ts';
import { type Code, type Context, combine, constantOf, strict } from './code.ts';
import { align, coerce, plain, typed } from './coerce.ts';
import { ExpressionError } from './error.ts';
import { FUNCTIONS } from './functions.ts';
import { AGGREGATES, itemType, joined, listLiteral } from './lists.ts';
import { MACROS, macro } from './macros.ts';
import { applyOverload } from './operators.ts';
import { suggestion } from './suggestion.ts';
import type { Node } from './syntax.ts';
import { is, type List, nameOf, type Scalar, type Type } from './types.ts';

/** Functions whose types no table of overloads can give. Each gives undefined for arguments that do not fit. */
const GENERIC: Record<string, (operands: Code[], context: Context) => Code | undefined> = {
  size([target, extra]) {
    if (!target || extra || !(is('list', target.type) || is('map', target.type))) return undefined;
    const sizeOf = (list: Code) =>
      strict('integer', [list], (value: List) => (value instanceof Map ? value.size : value.length));
    const { upTo } = target;
    return { ...sizeOf(target), upTo: upTo && ((count) => sizeOf(upTo(count))) };
  },
  matches([subject, pattern, extra], context) {
    const text = subject && coerce(subject, 'string', context);
    if (!text || !pattern || extra) return undefined;
    return strict('boolean', [text], patternOf(pattern));
  },
  join([list, separator, extra]) {
    const between = separator ? constantOf(separator) : '';
    const fits = list && !extra && itemType(list, 'join') === 'string' && typeof between === 'string';
    return fits ? joined(list, between) : undefined;
  },
  coalesce(operands, context) {
    if (operands.length < 2) return undefined;
    return operands.reduce((a, b) => {
      const [first, second, type] = align(...typed('==', a, b), context, 'choose between');
      return combine(type, [first, second], (frame) => {
        const value = first.run(frame);
        return value === null ? second.run(frame) : value;
      });
    });
  },
};

const NAMES = [...[GENERIC, FUNCTIONS, AGGREGATES].flatMap(Object.keys), ...MACROS, 'has', 'delivered', 'text'];

export function call(name: string, nodes: Node[], context: Context): Code {
  const [first, ...rest] = nodes;
  if (name === 'now' || name === 'today') {
    throw new ExpressionError(
      'There is no clock, so that a delivery always gets the same verdict; compare with a date',
    );
  }
  if (!NAMES.includes(name)) throw new ExpressionError(`There is no function "${name}"${suggestion(name, NAMES)}`);
  if (!first) throw new ExpressionError(`${name} needs an argument`);
  if (MACROS.includes(name)) return macro(name, context.compile(first, context), rest, context);
  if (name === 'has' && rest.length === 0) return context.compile(first, context, 'filled');
  if (name === 'delivered' && rest.length === 0 && first.op === 'id' && context.scope.delivered) {
    return context.scope.delivered(context.syntax.nameOf(first));
  }
  if (name === 'text') return writtenText(first, rest, context);
  const operands = nodes.map((node) => argument(name, node, context));
  const code =
    converted(name, operands, context) ??
    GENERIC[name]?.(operands, context) ??
    aggregate(name, operands, context) ??
    scalarCall(name, operands, context);
  if (code) return code;
  const signature = (types: Type[]) => `(${types.map(nameOf).join(', ')})`;
  const forms = FUNCTIONS[name]?.map(([parameters]) => signature(parameters)).join(' or ');
  const given = signature(operands.map(({ type }) => type));
  const isTextTest = operands[0]!.column !== undefined && (name === 'matches' || forms?.startsWith('(string'));
  const advice = isTextTest && operands[0]!.type !== 'string' ? '. text(column) is the cell as it is written' : '';
  throw new ExpressionError(`${name} cannot take ${given}${forms ? `; it takes ${forms}` : ''}${advice}`);
}

/** `lower(name)` is empty just when `name` is, so two records can be compared on it as on the field. */
function scalarCall(name: string, operands: Code[], context: Context): Code | undefined {
  const code = applyOverload(FUNCTIONS[name] ?? [], operands, context);
  const [subject, ...settings] = operands;
  const field = subject?.field;
  if (!code || !field || settings.some(({ needs }) => needs !== 0n)) return code;
  const applied = JSON.stringify([name, settings.map(constantOf)]);
  return { ...code, field: { ...field, name: field.name + applied, path: field.path + applied } };
}

const CONVERSIONS = ['int', 'decimal', 'double', 'bool', 'date', 'datetime', 'timestamp', 'time', 'duration'];

/** `decimal(price)` reads a column as a decimal field would, with the file's own spelling of numbers. */
function argument(name: string, node: Node, context: Context): Code {
  const code = context.compile(node, context);
  if (code.as && (name === 'min' || name === 'max')) return code.as('decimal');
  if (!CONVERSIONS.includes(name)) return code;
  return code.as?.(resultOf(name)) ?? code;
}

const resultOf = (conversion: string) => FUNCTIONS[conversion]![0]![1] as Scalar;

function converted(name: string, [code, extra]: Code[], { scope }: Context): Code | undefined {
  if (extra || !(name === 'string' || CONVERSIONS.includes(name))) return undefined;
  return scope.convert?.(code!, resultOf(name));
}

/** Only a transformer sees cells. Records hold values. */
function writtenText(node: Node, rest: Node[], context: Context): Code {
  const code = context.scope.convert && rest.length === 0 ? context.compile(node, context, 'text') : undefined;
  if (code?.column !== undefined) return code;
  throw new ExpressionError('text takes one column of a transformer; for any other value, write string(…)');
}

/** `max(a, b)` is `max([a, b])`. */
function aggregate(name: string, operands: Code[], context: Context): Code | undefined {
  if (!AGGREGATES[name]) return undefined;
  const values = () => operands.map((each) => plain(each, context));
  const list = operands.length === 1 ? operands[0]! : listLiteral(values(), context);
  return AGGREGATES[name](list, itemType(list, name));
}

function patternOf(code: Code): (text: string) => boolean {
  const pattern = constantOf(code);
  if (typeof pattern !== 'string') throw new ExpressionError('The pattern of matches must be written out in quotes');
  try {
    return compilePattern(pattern, { everyday: true });
  } catch (error) {
    throw error instanceof PatternError ? new ExpressionError(`This pattern cannot be used: ${error.message}`) : error;
  }
}
