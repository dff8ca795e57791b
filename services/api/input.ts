import { setImmediate as nextTurn } from 'node:timers/promises';
import * as z from 'zod';
import { invalid } from './problem.ts';

const PROBLEMS_SHOWN = 5;

const ITEMS_IN_A_TURN = 2000;

function parse<Output>(
  schema: z.core.$ZodType<Output>,
  given: unknown,
  placed = (path: PropertyKey[]) => path,
): Output {
  const { data, error } = z.safeParse(schema, given, {
    error: ({ code, input }) => (code === 'invalid_type' && input === undefined ? 'is required' : undefined),
  });
  if (!error) return data;
  const problems = error.issues
    .slice(0, PROBLEMS_SHOWN)
    .map(({ path, message }) => [placed(path).join('.'), message].filter(Boolean).join(': '));
  throw invalid(`${problems.join('; ')}.`);
}

export const validate = (schema: z.ZodObject, given: unknown): object => parse(schema, given);

/** The items of a body's long lists are validated some at a time, and other requests are served in between. */
export async function validateInTurns(schema: z.ZodObject, given: unknown): Promise<object> {
  const lists = Object.entries(schema.shape).flatMap(([name, wrapped]) => {
    const [field, items] = [unwrapped(wrapped), (given as Record<string, unknown> | null)?.[name]];
    return field instanceof z.ZodArray && Array.isArray(items) && items.length > ITEMS_IN_A_TURN
      ? [{ name, field, items }]
      : [];
  });
  if (lists.length === 0) return parse(schema, given);
  await nextTurn();
  const unread = lists.map(({ name, field }) => [name, field.clone({ ...field.def, element: z.unknown() })]);
  const body = parse(schema.safeExtend(Object.fromEntries(unread)), given);
  for (const { name, field, items } of lists) {
    const [some, parsed] = [z.array(field.element), [] as unknown[]];
    for (let start = 0; start < items.length; start += ITEMS_IN_A_TURN) {
      const placed = ([index, ...rest]: PropertyKey[]) => [name, start + Number(index), ...rest];
      parsed.push(...parse(some, items.slice(start, start + ITEMS_IN_A_TURN), placed));
      await nextTurn();
    }
    body[name] = parsed;
  }
  return body;
}

/**
 * Validates a query or a form, in which everything is text. An unknown name is refused, since a misspelt filter or
 * digest would otherwise be dropped without a word.
 */
export function validateTexts(schema: z.ZodObject, texts: URLSearchParams): object {
  const given = [...new Set(texts.keys())].map((name) => {
    if (!Object.hasOwn(schema.shape, name)) {
      throw invalid(`"${name}" is not a parameter here. These are: ${Object.keys(schema.shape).join(', ') || 'none'}.`);
    }
    const field = unwrapped(schema.shape[name]);
    const [first, ...more] = texts.getAll(name);
    if (field instanceof z.ZodArray) return [name, [first, ...more]];
    if (more.length > 0) throw invalid(`${name}: is given more than once.`);
    return [name, typed(field, first!)];
  });
  return validate(schema, Object.fromEntries(given));
}

const unwrapped = (field: z.core.$ZodType): z.core.$ZodType =>
  field instanceof z.ZodOptional || field instanceof z.ZodDefault ? unwrapped(field.unwrap()) : field;

/** Text that does not read as its type stays text, for the schema to refuse. */
function typed(field: z.core.$ZodType, text: string): unknown {
  if (field instanceof z.ZodBoolean && /^(true|false)$/i.test(text)) return text.toLowerCase() === 'true';
  if (field instanceof z.ZodNumber && /^-?\d+(\.\d+)?(e[-+]?\d+)?$/i.test(text)) return Number(text);
  return text;
}
