/** What a caller can tell apart. Errors without a code are faults that may pass, and are worth a retry. */
export type ErrorCode =
  /** A setting or an argument that the user must correct. */
  | 'usage'
  | 'contract.invalid'
  | 'rdf.syntax'
  | 'shapes.invalid'
  /** A job passed its limit on time or memory. */
  | 'limit.time'
  | 'limit.memory'
  | 'package.damaged'
  /** What a superseded run has dropped cannot be made again. */
  | 'engine-changed'
  | 'export.refused'
  | 'bad-cursor'
  | 'workflow-lost'
  | 'auth.invalid'
  | 'auth.expired'
  | 'auth.no-role'
  | 'auth.changed'
  | 'auth.disabled'
  | 'auth.unavailable'
  | 'forbidden'
  /** A mapping does not fit the file or the contract. */
  | 'mapping.refused'
  | 'not-found'
  | 'name-taken'
  /** Two suppliers cannot be merged. */
  | 'slot-taken'
  | 'key-taken'
  /** A mending does not fit the delivery, or its cell is no longer what its sender saw. */
  | 'mending.refused'
  | 'mending.stale';

/** An error that would come again on a retry. It is known by its code, which also passes between processes. */
export class CodedError extends Error {
  constructor(
    readonly code: ErrorCode,
    message: string,
  ) {
    super(message);
  }
}

export const hasCode = (error: unknown, ...codes: ErrorCode[]): error is CodedError =>
  error instanceof CodedError && codes.includes(error.code);

export class UsageError extends CodedError {
  constructor(message: string) {
    super('usage', message);
  }
}
