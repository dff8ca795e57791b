import sparqljs, { type SelectQuery } from 'sparqljs';

export interface QuerySource {
  text: string;
  form: 'SELECT' | 'ASK';
  prefixes: Record<string, string>;
  /** The pre-bound variables besides `$this` and `$value`, each with its IRI if it is one. */
  constants: Map<string, string | undefined>;
  refuse(problem: string): never;
}

export function parse({ text, form, prefixes, refuse }: QuerySource): SelectQuery {
  let parsed: sparqljs.SparqlQuery;
  try {
    parsed = new sparqljs.Parser({ prefixes }).parse(text);
  } catch (error) {
    const [first, ...rest] = (error as Error).message.split('\n');
    return refuse(`the query cannot be read. ${first} ${rest[0] ?? ''}`.trim());
  }
  return parsed.type === 'query' && parsed.queryType === form
    ? (parsed as SelectQuery)
    : refuse(`the query must be ${form === 'ASK' ? 'an' : 'a'} ${form}`);
}

export const isWildcard = ({ variables: [first] }: SelectQuery) => 'termType' in first && first.termType === 'Wildcard';

export function returns(query: SelectQuery, name: string): boolean {
  const wanted = new Set([name]);
  if (isWildcard(query)) return someNode(query.where, (node) => 'triples' in node && mentions(node, wanted));
  return query.variables.some((each) => 'termType' in each && mentions(each, wanted));
}

export const hasSlice = (query: SelectQuery) => someNode(query, (node) => 'limit' in node || 'offset' in node);
export const hasSubquery = (where: unknown) => someNode(where, (node) => 'queryType' in node);

/** Whether one of the variables occurs anywhere in a part of a parsed query. */
export function mentions(part: unknown, variables: ReadonlySet<string>): boolean {
  return someNode(part, (node) => node.termType === 'Variable' && variables.has(String(node.value)));
}

function someNode(part: unknown, test: (node: Record<string, unknown>) => boolean): boolean {
  if (typeof part !== 'object' || part === null) return false;
  const children = Object.entries(part).filter(([key]) => key !== 'prefixes');
  return test(part as Record<string, unknown>) || children.some(([, child]) => someNode(child, test));
}
