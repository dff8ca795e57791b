// The scope of business rules: records, their fields, references and inverses.
import type { Contract, Entity, Field, Surrounding } from '../model/index.ts';
import { type Code, combine, DELIVERY, type FieldRead, type Reading, type Scope, variable } from './code.ts';
import { filled } from './compile.ts';
import { ExpressionError } from './error.ts';
import { suggestion } from './suggestion.ts';
import { listOf, type ScopedEntity, scalarOf, type Type } from './types.ts';

/** Something that an expression asks of the delivery. */
export type Input =
  /** The entity's records as a list; whether its source was delivered. */
  | { kind: 'records' | 'delivered'; entity: ScopedEntity }
  /**
   * The value of a reference is the record that it names. With `linked`, the field is read from another record that
   * references or inverses lead to from the subject.
   */
  | { kind: Reading; entity: ScopedEntity; field: Field; linked?: boolean }
  /** For a record that `field` refers to, the records that do. */
  | { kind: 'inverse'; entity: ScopedEntity; field: Field }
  | { kind: 'delivery'; name: keyof typeof DELIVERY_FIELDS };

export const DELIVERY_FIELDS = { supplier: 'string', period: 'string', starts: 'date', ends: 'date' } as const;

/** What an input needs from beyond the delivery. */
export function surroundingOf(input: Input): Surrounding | undefined {
  if (input.kind === 'delivery') return input.name === 'supplier' ? 'supplier' : 'period';
  return input.entity.isPrevious ? 'previous' : undefined;
}

export interface RecordScope extends Scope {
  inputs: Input[];
  /** The fields that are read from the record in slot 0, in the order of the text. */
  ownFields: Field[];
  self: Code | undefined;
}

const recordOf = (entity: Entity): Type => ({ kind: 'record', entity });

function fieldRead(holder: Code, entity: Entity, field: Field): FieldRead {
  const name = JSON.stringify([entity.name, field.name]);
  return { name, path: (holder.field?.path ?? '') + name, holder };
}

const isLoose = ({ key }: Entity, { name, type, unique, references, catalog }: Field) =>
  type === 'string' && !key.includes(name) && !unique && !references && !catalog;

/** With `bare`, the fields of the subject are variables. */
export function recordScope(contract: Contract, subject: Entity | undefined, bare: boolean): RecordScope {
  const { entities } = contract;
  const previous = entities.map((entity): ScopedEntity => ({ ...entity, isPrevious: true }));
  const inputs: Input[] = [];
  const ownFields: Field[] = [];
  const self = subject && variable(recordOf(subject), 0);
  const entityNamed = (name: string, among = entities) => among.find((each) => each.name === name);
  /** References and inverses stay within one delivery. */
  const beside = ({ isPrevious }: ScopedEntity) => (isPrevious ? previous : entities);

  const ofDelivery = (type: Type, input: Input): Code => {
    const at = inputs.push(input) - 1;
    return { type, needs: DELIVERY, run: (frame) => frame.inputs[at]!(0), parts: [] };
  };

  const ofRecord = (type: Type, record: Code, input: Input): Code => {
    const at = inputs.push(input) - 1;
    const whenEmpty = input.kind === 'filled' ? false : null;
    const { slot, run } = record;
    const code = combine(type, [record], (frame) => {
      const position = slot === undefined ? run(frame) : frame.slots[slot];
      if (typeof position === 'number') return frame.inputs[at]!(position);
      return position === null ? whenEmpty : undefined;
    });
    return { ...code, stored: true };
  };

  const inverses = (target: Entity) =>
    beside(target).flatMap((entity) =>
      entity.fields
        .filter((field) => field.references === target.name && field.inverse)
        .map((field) => ({ entity, field })),
    );
  const membersOf = (entity: Entity) => [
    ...entity.fields.map(({ name }) => name),
    ...inverses(entity).map(({ field }) => field.inverse!),
  ];

  /** The first part of a field, an item or a filtered list is what it was taken from. */
  const leadsFromSelf = (code: Code | undefined): boolean =>
    code !== undefined && (code === self || leadsFromSelf(code.parts[0]));

  function member(record: Code, name: string, reading: Reading): Code {
    const { entity } = record.type as Extract<Type, { kind: 'record' }>;
    const field = entity.fields.find((each) => each.name === name);
    if (field) {
      if (record === self && !ownFields.includes(field)) ownFields.push(field);
      const target = field.references ? entityNamed(field.references, beside(entity)) : undefined;
      const types = {
        value: target ? recordOf(target) : scalarOf(field.type),
        filled: 'boolean',
        text: 'string',
      } as const;
      const linked = record !== self && !entity.isPrevious && leadsFromSelf(record);
      const code = ofRecord(types[reading], record, { kind: reading, entity, field, linked });
      return reading === 'value'
        ? { ...code, field: fieldRead(record, entity, field), loose: isLoose(entity, field) }
        : code;
    }
    const inverse = inverses(entity).find((each) => each.field.inverse === name);
    if (!inverse)
      throw new ExpressionError(`${entity.name} has no field "${name}"${suggestion(name, membersOf(entity))}`);
    if (reading === 'filled') throw new ExpressionError(`${name} is a list and never null; write size(${name}) > 0`);
    return ofRecord(listOf(recordOf(inverse.entity)), record, { kind: 'inverse', ...inverse });
  }

  function ofSlot(name: string | undefined, reading: Reading): Code {
    if (name === undefined || !Object.hasOwn(DELIVERY_FIELDS, name)) {
      throw new ExpressionError('Write delivery.supplier, delivery.period, delivery.starts or delivery.ends');
    }
    const input = { kind: 'delivery', name: name as keyof typeof DELIVERY_FIELDS } as const;
    if (surroundingOf(input) === 'period' && !contract.period) {
      throw new ExpressionError(`delivery.${name} needs the contract to have a "period"`);
    }
    const code = ofDelivery(DELIVERY_FIELDS[input.name], input);
    return reading === 'filled' ? filled(code) : code;
  }

  function ofPrevious(name: string | undefined, reading: Reading): Code {
    if (name === undefined) throw new ExpressionError(`Name an entity, as in previous.${entities[0]?.name}`);
    const entity = entityNamed(name, previous) ?? noEntity(name);
    if (reading === 'filled') {
      throw new ExpressionError(`previous.${name} is never null; with no previous delivery, the rule is skipped`);
    }
    return ofDelivery(listOf(recordOf(entity)), { kind: 'records', entity });
  }

  function resolve([name, more, yetMore]: string[], reading: Reading): Code | undefined {
    const own = bare && subject ? [...membersOf(subject), 'self'] : [];
    if (yetMore === undefined && !own.includes(name!) && !entityNamed(name!)) {
      if (name === 'delivery') return ofSlot(more, reading);
      if (name === 'previous') return ofPrevious(more, reading);
    }
    if (more !== undefined) return undefined;
    if (own.slice(0, -1).includes(name!)) return member(self!, name!, reading);
    if (own.includes(name!)) return reading === 'filled' ? filled(self!) : self;
    const entity = entityNamed(name!);
    if (entity && reading === 'filled')
      throw new ExpressionError(`${name} is a list and never null; write delivered(${name})`);
    if (entity) return ofDelivery(listOf(recordOf(entity)), { kind: 'records', entity });
    const owner = bare ? undefined : entities.find((each) => membersOf(each).includes(name!));
    const advice = owner
      ? `; it is a field of ${owner.name}, so the rule may need "for: ${owner.name}"`
      : suggestion(name!, [...own, ...entities.map((each) => each.name)]);
    throw new ExpressionError(`There is no ${bare ? 'field or ' : ''}entity "${name}"${advice}`);
  }

  function noEntity(name: string): never {
    const names = entities.map((each) => each.name);
    throw new ExpressionError(`There is no entity "${name}"${suggestion(name, names)}`);
  }

  const delivered = (name: string) =>
    ofDelivery('boolean', { kind: 'delivered', entity: entityNamed(name) ?? noEntity(name) });

  return { inputs, ownFields, self, resolve, member, delivered, plainEquality: false };
}
