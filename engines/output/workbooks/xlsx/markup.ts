export const DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
export const SCHEMAS = 'http://schemas.openxmlformats.org';
const RELATIONS = `${SCHEMAS}/officeDocument/2006/relationships`;
export const NAMESPACES = `xmlns="${SCHEMAS}/spreadsheetml/2006/main" xmlns:r="${RELATIONS}"`;

const ENTITIES: Record<string, string> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
  '\n': '&#10;',
  '\t': '&#9;',
};

const escapeOf = (sign: string) =>
  ENTITIES[sign] ?? `_x${sign.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`;

/** Characters that XML cannot hold become `_xHHHH_`, and so does the `_` of a text that looks like that already. */
export const escaped = (text: string): string =>
  text.replace(/[&<>"\p{Cc}\ufffe\uffff]|_(?=x[\da-fA-F]{4})/gu, escapeOf);

/** Outside an attribute, quotes and line breaks stand as they are. A row's note has dozens of them. */
export const escapedContent = (text: string): string =>
  text.replace(/(?!\n)[&<>\p{Cc}\ufffe\uffff]|_(?=x[\da-fA-F]{4})/gu, escapeOf);

/** A sheet's name in a reference. */
export const inReference = (sheet: string): string => `'${sheet.replaceAll("'", "''")}'`;

export const wrapped = (name: string, items: string[]): string =>
  items.length === 0 ? '' : `<${name}>${items.join('')}</${name}>`;

/** A relationships part. The ids are `r1`, `r2` and so on. */
export function relationships(targets: [type: string, target: string][]): string {
  const items = targets.map(
    ([type, target], index) => `<Relationship Id="r${index + 1}" Type="${RELATIONS}/${type}" Target="${target}"/>`,
  );
  return `${DECLARATION}<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${items.join('')}</Relationships>`;
}

/** The day number of a date from 1 March 1900 on. */
export const dayNumber = (date: string): number => (Date.parse(date) - Date.UTC(1899, 11, 30)) / 86_400_000;
