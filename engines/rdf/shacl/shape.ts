import { CodedError } from '../../../domain/errors.ts';
import type { LongList } from './long-list.ts';
import type { Path } from './path.ts';
import type { Validation } from './validation.ts';

/** Shapes that are ill-formed, or that need a feature which is not supported. They give no verdict. */
export class ShapesError extends CodedError {
  constructor(message: string) {
    super('shapes.invalid', message);
  }
}

export interface Shape {
  node: number;
  /** What a message calls the shape's values: its `sh:name`, or its path. Empty for a node shape. */
  label: string;
  path: Path | undefined;
  severity: string;
  messages: number[];
  constraints: Constraint[];
  /** Its `sh:property` shapes, whose results are reported as they are. */
  properties: Shape[];
  /** Whether one node may be held to this shape in several places, so that its verdicts are worth keeping. */
  isShared: boolean;
  /** The shapes that this one reaches and is reached by, itself included, if it is recursive. */
  cycle?: Set<Shape>;
}

/** Focus nodes with their value nodes. Those of `nodes[index]` are `values[starts[index]]` up to the next start. */
export interface Batch {
  nodes: Int32Array;
  starts: Int32Array;
  values: Int32Array;
  /** Every focus node has exactly one value. */
  isSingle?: boolean;
  /** Each value once, from when a constraint first needs that. */
  distinct?: Int32Array;
}

/** Focus nodes that all have the same values. */
export interface SharedBatch {
  nodes: Int32Array;
  list: LongList;
}

/** Says that the focus node at an index of the batch breaks a constraint. */
export type Fail = (index: number, value: number, own?: Partial<Pick<Result, 'path' | 'messages' | 'other'>>) => void;

/** A constraint checks a whole batch in one call, which keeps its loop tight. */
export interface Constraint {
  component: string;
  check(batch: Batch, validation: Validation, fail: Fail): void;
  /**
   * Required of a constraint whose `check` looks at the focus node itself. Any other is checked once for all the nodes of
   * a shared batch. With `firstOnly`, one call of `fail` for a node is enough, whatever value it names.
   */
  checkShared?(batch: SharedBatch, validation: Validation, fail: Fail, firstOnly: boolean): void;
  /** What a value must be, as in "must be at least 1". Shapes inside it are spelled out `depth` levels down. */
  requirement(depth: number): string;
  /** The requirement in words that suit one result, where there is more to say about it. */
  requirementFor?(result: Result): string;
  /** The shapes that it holds value nodes to. */
  shapes?: Shape[];
  /** The `sh:sourceConstraint` of its results. */
  source?: number;
}

export interface Result {
  focus: number;
  /** NONE if the result is about no single value. */
  value: number;
  /** The value that `value` was compared with, for `sh:lessThan` and `sh:lessThanOrEquals`. Otherwise NONE. */
  other: number;
  path: Path | undefined;
  /** The predicate that leads to the value, or NONE if the path ends in no single one. */
  predicate: number;
  shape: number;
  component: string;
  severity: string;
  /** The shapes' own `sh:message` terms. */
  messages: number[];
  constraint: Constraint;
  validation: Validation;
}

export const referencesOf = (shape: Shape): Shape[] => [
  ...shape.properties,
  ...shape.constraints.flatMap((constraint) => constraint.shapes ?? []),
];
