import * as z from 'zod';
import { createDocument, type ZodOpenApiOperationObject, type ZodOpenApiPathsObject } from 'zod-openapi';
import { API_PREFIX, FILE_PART, REDIRECT, type Route } from './route.ts';
import { GROUPS } from './routes/index.ts';
import { problem } from './schemas/problem.ts';

const binary = z.string().meta({ format: 'binary' });

const files = z
  .array(binary)
  .optional()
  .meta({ description: `One part for each file. A part named \`${FILE_PART}:SOURCE\` goes to that source.` });

const idempotency = z.object({
  'Idempotency-Key': z.string().optional().meta({ description: 'A repeat with this key opens no second session.' }),
});

const failure = (description: string) => ({
  description,
  content: { 'application/problem+json': { schema: problem } },
});

export function openApiDocument(version: string, hasSignIn: boolean) {
  const paths: ZodOpenApiPathsObject = {};
  for (const [tag, group] of Object.entries(GROUPS)) {
    for (const [operationId, route] of Object.entries<Route>(group)) {
      const security = hasSignIn && route.roles !== 'public' ? [{ bearer: [] }] : [];
      const operation = { operationId, tags: [tag], security, ...operationOf(route) };
      paths[route.path] = { ...paths[route.path], [route.method.toLowerCase()]: operation };
    }
  }
  return createDocument(
    {
      openapi: '3.1.0',
      info: { title: 'Waybill', version },
      servers: [{ url: API_PREFIX }],
      components: { securitySchemes: { bearer: { type: 'http', scheme: 'bearer' } } },
      paths,
    },
    {
      // An answer may gain fields in a later version.
      override({ jsonSchema, io }) {
        if (io === 'output' && jsonSchema.additionalProperties === false) delete jsonSchema.additionalProperties;
      },
    },
  );
}

function operationOf(route: Route): ZodOpenApiOperationObject {
  const { summary, description, roles, params, query, body, form, idempotent } = route;
  const content = form
    ? { 'multipart/form-data': { schema: form.extend({ [FILE_PART]: files }).strict() } }
    : body && { 'application/json': { schema: body } };
  return {
    summary,
    description: [description, roles !== 'public' && `Roles: ${roles.join(', ')}.`].filter(Boolean).join('\n\n'),
    requestParams: {
      ...(params && { path: params }),
      ...(query && { query }),
      ...(idempotent && { header: idempotency }),
    },
    requestBody: content && { required: !body?.safeParse({}).success, content },
    responses: {
      ...successesOf(route),
      '4XX': failure('The request is wrong (400), not authorised (401, 403), about nothing (404) or refused (409).'),
      '5XX': failure('A fault. After 503, the same request can be sent again.'),
    },
  };
}

function successesOf({ response, statuses = { 200: 'The answer.' } }: Route) {
  if (response === REDIRECT) return { 303: { description: 'A redirect.' } };
  const content =
    typeof response === 'string' ? { [response]: { schema: binary } } : { 'application/json': { schema: response } };
  return Object.fromEntries(
    Object.entries(statuses).map(([status, description]) => [status, { description, content }]),
  );
}
