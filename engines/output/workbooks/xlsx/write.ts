import { TextPool } from '../../../base/compact/index.ts';
import { type Part, writeZip } from '../../../base/zip/index.ts';
import { type Comment, commentBoxes, commentsXml } from './comments.ts';
import {
  DECLARATION,
  escaped,
  escapedContent,
  inReference,
  NAMESPACES,
  relationships,
  SCHEMAS,
  wrapped,
} from './markup.ts';
import type { Sheet } from './model.ts';
import { type Shared, sheetXml } from './sheet.ts';
import { styleSheet } from './styles.ts';

const MEDIA = 'application/vnd.openxmlformats-officedocument';

/** An XLSX file, made row by row as it is read. Only the distinct texts are held. */
export function writeWorkbook(sheets: Sheet[]): AsyncIterable<Uint8Array> {
  const styles = styleSheet();
  const shared: Shared = { strings: new TextPool(), styleId: styles.idOf };
  const sheetTargets = sheets.map((_, index): [string, string] => ['worksheet', `worksheets/sheet${index + 1}.xml`]);
  const targets: [string, string][] = [
    ...sheetTargets,
    ['styles', 'styles.xml'],
    ['sharedStrings', 'sharedStrings.xml'],
  ];
  const commentTargets = sheets.flatMap(({ commented }, index): [string, string][] =>
    commented ? [['comments', `comments${index + 1}.xml`]] : [],
  );
  return writeZip([
    {
      name: '[Content_Types].xml',
      content: () => contentTypes([['sheet.main', 'workbook.xml'], ...targets, ...commentTargets]),
    },
    { name: '_rels/.rels', content: () => [relationships([['officeDocument', 'xl/workbook.xml']])] },
    { name: 'xl/workbook.xml', content: () => workbookXml(sheets) },
    { name: 'xl/_rels/workbook.xml.rels', content: () => [relationships(targets)] },
    ...sheets.flatMap((sheet, index) => sheetParts(sheet, index + 1, shared)),
    { name: 'xl/styles.xml', content: () => [styles.xml()] },
    { name: 'xl/sharedStrings.xml', content: () => stringsXml(shared.strings) },
  ]);
}

function sheetParts(sheet: Sheet, number: number, shared: Shared): Part[] {
  const comments: Comment[] = [];
  const part = { name: `xl/worksheets/sheet${number}.xml`, content: () => sheetXml(sheet, shared, comments) };
  if (!sheet.commented) return [part];
  const [boxes, texts] = [`drawings/vmlDrawing${number}.vml`, `comments${number}.xml`];
  const targets: [string, string][] = [
    ['vmlDrawing', `../${boxes}`],
    ['comments', `../${texts}`],
  ];
  return [
    part,
    { name: `xl/worksheets/_rels/sheet${number}.xml.rels`, content: () => [relationships(targets)] },
    { name: `xl/${texts}`, content: () => commentsXml(comments) },
    { name: `xl/${boxes}`, content: () => commentBoxes(comments, number) },
  ];
}

function* contentTypes(parts: [type: string, name: string][]): Generator<string> {
  yield `${DECLARATION}<Types xmlns="${SCHEMAS}/package/2006/content-types">`;
  yield '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>';
  yield `<Default Extension="xml" ContentType="application/xml"/><Default Extension="vml" ContentType="${MEDIA}.vmlDrawing"/>`;
  for (const [type, name] of parts)
    yield `<Override PartName="/xl/${name}" ContentType="${MEDIA}.spreadsheetml.${type}+xml"/>`;
  yield '</Types>';
}

function* workbookXml(sheets: Sheet[]): Generator<string> {
  const entries = sheets.map(
    ({ name, hidden }, index) =>
      `<sheet name="${escaped(name)}" sheetId="${index + 1}"${hidden ? ' state="hidden"' : ''} r:id="r${index + 1}"/>`,
  );
  const names = sheets.flatMap(({ name, mark, header }, index) => {
    const defined = (label: string, range: string) =>
      `<definedName name="${label}" localSheetId="${index}">${escaped(inReference(name))}!${range}</definedName>`;
    return [
      header ? defined('_xlnm.Print_Titles', `$${header.first}:$${header.last}`) : [],
      mark ? defined(mark, '$A$1') : [],
    ].flat();
  });
  yield `${DECLARATION}<workbook ${NAMESPACES}><workbookPr/><bookViews><workbookView/></bookViews>`;
  yield `${wrapped('sheets', entries)}${wrapped('definedNames', names)}</workbook>`;
}

function* stringsXml(strings: TextPool): Generator<string> {
  yield `${DECLARATION}<sst ${NAMESPACES} uniqueCount="${strings.size}">`;
  for (let id = 0; id < strings.size; id++)
    yield `<si><t xml:space="preserve">${escapedContent(strings.text(id))}</t></si>`;
  yield '</sst>';
}
