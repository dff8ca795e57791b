import type { CommandAnswer } from '../../../protocol/index.ts';
import { actorOf } from '../caller.ts';
import type { CallOf } from '../context.ts';
import { found, HttpProblem, refused } from '../problem.ts';
import { firstAnswer, send } from './commands.ts';

export async function correct(call: CallOf<'correct'>): Promise<CommandAnswer> {
  const { api, caller, input } = call;
  const session = await call.session();
  const first = await firstAnswer(call, 'correct');
  if (first) return first;
  if (!session.actions.correct.allowed) throw refused(session.actions.correct);

  const { id, manifest } = session;
  const job = { ...input, session: id, actor: actorOf(caller, input.actor) };
  const correction = found(
    manifest ? await api.pool.run('storeCorrection', { ...job, manifest }) : undefined,
    `document in ${input.folder}`,
  );
  if ('problem' in correction) throw new HttpProblem(409, 'bad-correction', correction.problem);
  return send(call, { action: 'correct', correction, run: input.run });
}
