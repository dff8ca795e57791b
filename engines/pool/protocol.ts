import type { Progress } from '../../domain/progress.ts';

export interface JobContext {
  progress(progress: Progress): void;
  /** Runs work that users wrote, such as a rule. If it takes too long, the process is ended and the job fails. */
  limited<Result>(what: string, work: () => Result | Promise<Result>): Promise<Result>;
}

export type JobTable = Record<string, (input: never, context: JobContext) => Promise<unknown>>;

export type ToChild = { setup: unknown; memoryMb: number } | { job: string; input: unknown };

export type FromChild =
  | { kind: 'progress'; progress: Progress }
  | { kind: 'limited'; what: string | null }
  | { kind: 'done'; result: unknown; residentBytes: number }
  | { kind: 'failed'; error: { name: string; message: string; stack?: string } };

/** The file descriptor on which a child says that it passed its memory cap, just before it ends itself. */
export const ALARM_DESCRIPTOR = 4;
