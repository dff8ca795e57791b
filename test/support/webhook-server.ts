import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

/**
 * A webhook receiver on loopback. `answer(request)` gives a status, `{ status, headers }`, `'stall'` or `'reset'`,
 * and can be changed while it runs. `requests` holds each one's `{ url, headers, body, answer }`.
 */
export async function startReceiver(answer = () => 204) {
  const server = createServer(async (incoming, response) => {
    const body = await text(incoming).catch(() => undefined);
    if (body === undefined) return;
    const request = { url: incoming.url, headers: incoming.headers, body };
    request.answer = receiver.answer(request);
    receiver.requests.push(request);
    if (request.answer === 'reset') response.destroy();
    else if (request.answer !== 'stall')
      response.writeHead(request.answer.status ?? request.answer, request.answer.headers).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const receiver = {
    url: `http://127.0.0.1:${server.address().port}/hook`,
    secret: `whsec_${randomBytes(32).toString('base64')}`,
    requests: [],
    answer,
    async close() {
      server.closeAllConnections();
      await once(server.close(), 'close');
    },
  };
  return receiver;
}
