import * as z from 'zod';
import { MENDING_LIMITS } from '../../domain/mending/mending.ts';
import type * as views from '../../domain/mending/view.ts';
import { MENDING_KINDS, MENDING_STATUSES } from '../../domain/mending/view.ts';
import { count, name, reason, time } from './values.ts';

const text = z.string().optional();
const value = z.string().max(MENDING_LIMITS.value);
const row = z.int().min(1);
const rows = z.array(row).min(1).max(MENDING_LIMITS.rows).optional();

const tableName = {
  source: name.optional().meta({ description: 'With `file` and `sheet`, as much as it takes to name one table.' }),
  file: name.optional(),
  sheet: name.optional(),
};

export const editRequest = z.strictObject({
  ...tableName,
  cell: name.optional().meta({ description: 'In A1 notation. Or else give `row` and `column`.' }),
  row: row.optional(),
  column: name.optional().meta({ description: "The column's header, or the contract's name for it." }),
  value: value.meta({ description: 'As it would be written in the file. An empty one clears the cell.' }),
  is_number: z
    .boolean()
    .optional()
    .meta({ description: 'The value is a number with a decimal point, whatever the file has.' }),
  was: value
    .optional()
    .meta({ description: 'What the sender saw in the cell. If it holds another, nothing is saved.' }),
  reason: reason.optional().meta({ description: "Takes the place of the command's." }),
});

export const replaceRequest = z.strictObject({ ...tableName, column: name, from: value, value });

export const setAsideRequest = z.strictObject({
  ...tableName,
  rows,
  rule: name.optional().meta({ description: 'The rows that have a finding of this rule.' }),
  faulty: z.boolean().optional().meta({ description: 'The rows that have an error.' }),
});

export const waiveRequest = z.strictObject({
  ...tableName,
  rule: name,
  rows: rows.meta({ description: 'By default, the whole rule.' }),
  until: z.iso.date().optional().meta({ description: "Makes it stand for the supplier's deliveries up to this day." }),
});

const authored = { actor: z.string(), person: text, reason: z.string(), at: time };

const mendingView: z.ZodType<views.MendingView> = z
  .object({
    id: z.string(),
    kind: z.enum(MENDING_KINDS),
    status: z.enum(MENDING_STATUSES),
    ...authored,
    ...{ source: text, file: text, sheet: text, row: count.optional(), column: text, cell: text },
    count: count.meta({
      description: 'The cells that it changes, the rows that it sets aside or the errors that it waives.',
    }),
    lapsed: count.meta({ description: 'The rows that it named and that are no longer there as they were.' }),
    old_value: text,
    value: text,
    dependants: count.optional(),
    returned: count.optional().meta({ description: 'The rows that it set aside and that have been sent again.' }),
    rule: text,
    until: text,
    action: z.enum(['set', 'clear', 'add', 'remove']).optional(),
    record: text,
    undone: z.object(authored).optional(),
  })
  .meta({ id: 'Mending' });

export const mendingsPage: z.ZodType<views.MendingsPage> = z.object({
  total: count,
  offset: count,
  counts: z.record(z.enum([...MENDING_KINDS, 'lapsed']), count),
  mendings: z.array(mendingView),
});

export const setAsidePreview: z.ZodType<views.SetAsidePreview> = z.object({
  tables: z.array(
    z.object({
      ...{ source: z.string(), file: z.string(), sheet: text, rows: count, dependants: count },
      first_rows: z.array(count),
      first_dependants: z.array(count),
    }),
  ),
  errors_left: count,
});

export const standingWaiver = z.object({
  id: z.string(),
  contract: z.string(),
  supplier: z.string(),
  rule: z.string(),
  until: z.string(),
  rows: count.optional(),
  session: z.string().meta({ description: 'The session in which it was given.' }),
  lapsed: z.boolean().optional().meta({ description: 'The rule has changed, so it covers nothing.' }),
  ...authored,
});
