import * as z from 'zod';
import { invalid } from './problem.ts';

const PROBLEMS_SHOWN = 5;

export function validate(schema: z.ZodObject, given: unknown): object {
  const { data, error } = schema.safeParse(given, {
    error: ({ code, input }) => (code === 'invalid_type' && input === undefined ? 'is required' : undefined),
  });
  if (!error) return data;
  const problems = error.issues.map(({ path, message }) => [path.join('.'), message].filter(Boolean).join(': '));
  throw invalid(`${problems.slice(0, PROBLEMS_SHOWN).join('; ')}.`);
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
