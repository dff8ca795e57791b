import type { Request, Response } from 'express';
import type { Api } from './context.ts';

export const SIGN_IN_COOKIE = 'waybill_sign_in';
export const PENDING_COOKIE = 'waybill_pending';

/** Values are only ever credentials, which hold nothing that a cookie would have to escape. */
export const readCookie = ({ headers }: Request, name: string) =>
  headers.cookie
    ?.split(';')
    .map((pair) => pair.trim())
    .find((pair) => pair.startsWith(`${name}=`))
    ?.slice(name.length + 1);

export function setCookie({ config }: Api, response: Response, name: string, value: string, seconds: number): void {
  const secure = config.http.publicUrl?.startsWith('https:');
  // Lax lets the cookie come back from the OIDC provider. The check of Origin covers requests that change something.
  response.cookie(name, value, { httpOnly: true, sameSite: 'lax', secure, maxAge: seconds * 1000, encode: String });
}
