// The client of the server at WAYBILL_URL, whose problems become the command line's failures.
import { userInfo } from 'node:os';
import { setFlagsFromString } from 'node:v8';
import { hasCode } from '../../domain/errors.ts';
import { DEFAULT_URL } from '../../protocol/address.ts';
import { ApiError, type Client, createClient, type Problem } from '../../protocol/index.ts';
import { Failure, invalidContract } from '../output/failure.ts';

export function actorOf(flags: { as?: string }): string {
  try {
    return flags.as ?? (process.env.WAYBILL_ACTOR || userInfo().username);
  } catch {
    // A container's user may have no name.
    return 'anonymous';
  }
}

export async function withServer<Result>(use: (api: Client) => Promise<Result>): Promise<Result> {
  const baseUrl = process.env.WAYBILL_URL || DEFAULT_URL;
  const token = process.env.WAYBILL_TOKEN?.trim();
  if (!/^https?:\/\/[^@]+$/.test(baseUrl) || !URL.canParse(baseUrl)) {
    throw new Failure('usage', `WAYBILL_URL must be an address like ${DEFAULT_URL}`);
  }
  if (token && !/^[!-~]+$/.test(token)) throw new Failure('usage', 'WAYBILL_TOKEN must be one word of ASCII');
  spareTheParser();
  try {
    return await use(createClient({ baseUrl, token }));
  } catch (error) {
    if (error instanceof ApiError) throw failureOf(error.problem);
    if (hasCode(error, 'mapping.refused'))
      throw new Failure('refused', `Refused: ${error.message}`, { code: 'bad-mapping' });
    throw isUnreachable(error) ? new Failure('fault', whyUnanswered(baseUrl, error.cause)) : error;
  }
}

function whyUnanswered(baseUrl: string, { code, message }: NodeJS.ErrnoException): string {
  const where = `${baseUrl} (${code ?? message})`;
  return code === 'UND_ERR_SOCKET' || code === 'ECONNRESET' || code === 'EPIPE'
    ? `The connection to ${where} broke. The command may have taken effect, so look with \`waybill list\` before you repeat it.`
    : `No server answers at ${where}. Start one with \`waybill serve\`, or set WAYBILL_URL.`;
}

/**
 * `fetch` parses HTTP in WebAssembly, and Node does not exit while V8 optimises that, which takes longer than a call.
 * `fetch` is loaded first, since Node's modules load more slowly once a flag has changed.
 */
function spareTheParser(): void {
  new Headers();
  setFlagsFromString('--wasm-tiering-budget=2000000000');
}

/** `fetch` fails with a TypeError whose cause is the network's error. */
const isUnreachable = (error: unknown): error is { cause: NodeJS.ErrnoException } =>
  error instanceof TypeError && error.cause instanceof Error;

/** Whether the same request may well succeed in a moment. */
export const isPassing = (error: unknown) =>
  isUnreachable(error) || (error instanceof ApiError && [502, 503, 504].includes(error.problem.status));

function failureOf({ status, code, detail, problems, receipt }: Problem): Failure {
  if (problems) return invalidContract(problems, code);
  if (code === 'auth.missing')
    return new Failure('unauthorised', 'This server needs a token. Set WAYBILL_TOKEN.', { code });
  if (status === 401 || status === 403) return new Failure('unauthorised', detail, { code });
  if (status === 409) return new Failure('refused', `Refused: ${detail}`, { code, receipt });
  return new Failure(status >= 500 || code === 'unexpected-answer' ? 'fault' : 'usage', detail, { code });
}
