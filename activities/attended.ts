import { ApplicationFailure, Context } from '@temporalio/activity';
import type { Progress } from '../domain/progress.ts';

/** Work that ends sooner sends no heartbeat at all. */
export const HEARTBEAT_MS = 500;

const MESSAGE_LENGTH = 500;

/** Errors that would come again, by name, since those from a child process have lost their class. */
const LASTING = new Map([
  ['LimitExceeded', 'limit'],
  ['DamagedArtifact', 'package.damaged'],
  ['NotExportable', 'export.refused'],
  ['ContractError', 'contract.invalid'],
]);

interface Attendance {
  /** Aborts when the activity is cancelled, has timed out or has lost its workflow. */
  signal: AbortSignal;
  onProgress(progress: Progress): void;
}

/** Runs work with heartbeats that carry its progress, and tells Temporal which of its errors are worth a retry. */
export async function attended<Result>(work: (attendance: Attendance) => Promise<Result>): Promise<Result> {
  const context = Context.current();
  let latest: Progress | undefined;
  const heart = setInterval(() => context.heartbeat(latest), HEARTBEAT_MS);
  const onProgress = (progress: Progress) => {
    latest = progress;
  };
  try {
    return await work({ signal: context.cancellationSignal, onProgress });
  } catch (error) {
    context.cancellationSignal.throwIfAborted();
    if (error instanceof ApplicationFailure) throw error;
    const { name, message, code, stack } = error as Error & { code?: string };
    const lasting = LASTING.get(name);
    const failure = ApplicationFailure.create({
      type: lasting ? (code ?? lasting) : name,
      message: String(message).slice(0, MESSAGE_LENGTH),
      nonRetryable: lasting !== undefined,
    });
    failure.stack = stack?.slice(stack.indexOf('\n    at '));
    throw failure;
  } finally {
    clearInterval(heart);
  }
}
