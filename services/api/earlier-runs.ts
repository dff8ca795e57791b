import { withRemaking } from '../../app/sessions/remake.ts';
import { hasCode } from '../../domain/errors.ts';
import type { Call } from './context.ts';

/** Any route of a session may come to read a superseded run, whose dropped artifacts are then made again. */
export async function answerOfSession(session: string, call: Call, handle: (call: Call) => Promise<unknown>) {
  const input = call.input as Record<string, unknown>;
  const run = [input.run, input.seen_run, input.from, input.to].find((each) => typeof each === 'number');
  try {
    return await withRemaking(call.api, { session, run }, () => handle(call));
  } catch (error) {
    // Findings are always kept, and are worth reading without the rows that they lie in.
    if (hasCode(error, 'engine-changed') && input.rows === true)
      return handle({ ...call, input: { ...input, rows: false } });
    throw error;
  }
}
