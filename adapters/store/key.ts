const SEGMENT = /^[^./\\\p{Cc}][^/\\\p{Cc}]*$/u;

/** Refuses a key that could lead out of its folder. Names that start with a dot are the store's own. */
export function checkedKey(key: string): string {
  if (!key.split('/').every((part) => SEGMENT.test(part))) throw new Error(`Bad store key: ${JSON.stringify(key)}`);
  return key;
}

/** The folder key under which only the owner may read. */
export const SECRETS = 'keys';
