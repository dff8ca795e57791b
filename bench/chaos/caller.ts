// A patient client. It repeats a request until an API has answered it, and never repeats one that was acknowledged.
import { setTimeout as sleep } from 'node:timers/promises';
import { ApiError, type Client, createClient } from '../../protocol/index.ts';

export type Caller = ReturnType<typeof patientCaller>;

export function patientCaller(urls: string[], token: string, signal: AbortSignal) {
  const clients = urls.map((baseUrl) => createClient({ baseUrl, token }));
  const tally = { requests: 0, repeated: 0, pending: 0 };

  async function ask<Answer>(request: (client: Client) => Promise<Answer>, passing: number[] = []): Promise<Answer> {
    for (;;) {
      signal.throwIfAborted();
      try {
        return await request(clients[tally.requests++ % clients.length]!);
      } catch (error) {
        const status = error instanceof ApiError ? error.problem.status : error instanceof TypeError ? 503 : 0;
        if (status < 500 && !passing.includes(status)) throw error;
        tally.repeated++;
        await sleep(250);
      }
    }
  }

  return {
    tally,
    ask,
    /** Resolves when the command has been accepted. A refusal, at once or later, is a failure of the run. */
    async command(session: string, id: string, send: (client: Client) => Promise<{ status: string }>): Promise<void> {
      if ((await ask(send)).status === 'accepted') return;
      tally.pending++;
      const receipt = await ask((client) => client.getReceipt({ session, id }), [404]);
      if (!receipt.accepted) throw new Error(`${id} was refused: ${receipt.message}`);
    },
    async settled(session: string) {
      for (;;) {
        const state = await ask((client) => client.getSession({ session, wait: 10 }));
        if (!state.busy) return state;
      }
    },
  };
}
