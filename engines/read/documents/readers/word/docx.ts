import { posix } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { decodeStream, decodeText } from '../../../../base/values/index.ts';
import { type Member, membersOf } from '../../../../base/zip/index.ts';
import { localAttributes, parseXml } from '../../../tables/index.ts';
import { htmlText, pageEncoding } from '../html/text.ts';
import { damaged, type LeaveOut, LIMITS, Unreadable } from '../reading.ts';
import { wordText } from './text.ts';
import { type Node, nearest, node, type Story } from './tree.ts';

export const docxText = (bytes: Buffer, leaveOut: LeaveOut): Promise<string> =>
  membersOf(bytes)
    .then((members) => read(members, leaveOut))
    .catch((error) => Promise.reject(damaged('Word document', error)));

async function read(members: Member[], leaveOut: LeaveOut): Promise<string> {
  const unpacked = members.reduce((sum, { name, bytes }) => sum + (name.includes('/media/') ? 0 : bytes), 0);
  if (unpacked > LIMITS.bytes) {
    throw new Unreadable('too-large', `It unpacks to more than ${LIMITS.bytes / 2 ** 20} MiB. Split it`);
  }
  const named = (pattern: RegExp) => members.filter(({ name }) => pattern.test(name));
  const [body] = named(/^word\/document\d*\.xml$/);
  if (!body) throw new Unreadable('unsupported', 'It is no Word document. Save it as .docx, PDF or plain text');

  async function storyOf(kind: Story['kind'], part: Member): Promise<Story> {
    const list = members.find(({ name }) => name === `word/_rels/${posix.basename(part.name)}.rels`);
    const relations = list ? nearest(await treeOf(list), 'Relationship').map(({ attributes }) => attributes) : [];
    const story = { kind, root: await treeOf(part), links: new Map(), inserts: new Map() };
    for (const { Id, Type = '', Target = '' } of relations) {
      if (Type.endsWith('/hyperlink')) story.links.set(Id, Target);
      if (!Type.endsWith('/aFChunk')) continue;
      const insert = members.find(({ name }) => `/${name}` === posix.resolve('/word', Target));
      story.inserts.set(Id, insert && (await insertedText(insert, leaveOut)));
    }
    return story;
  }

  const parts = [
    ...named(/^word\/header\d*\.xml$/).map((part) => ['margin', part] as const),
    ['body', body] as const,
    ...named(/^word\/(?:footnotes|endnotes|comments)\.xml$/).map((part) => ['notes', part] as const),
    ...named(/^word\/footer\d*\.xml$/).map((part) => ['margin', part] as const),
  ];
  const stories: Story[] = [];
  for (const [kind, part] of parts) stories.push(await storyOf(kind, part));
  const [[styles], [numbering]] = [named(/^word\/styles\d*\.xml$/), named(/^word\/numbering\d*\.xml$/)];
  return wordText(
    { stories, styles: styles && (await treeOf(styles)), numbering: numbering && (await treeOf(numbering)) },
    leaveOut,
  );
}

/** Report generators put in whole pages, which Word converts only when it opens the file. */
async function insertedText(part: Member, leaveOut: LeaveOut): Promise<string | undefined> {
  if (!/\.(?:x?html?|txt)$/i.test(part.name)) return undefined;
  const bytes = await buffer(part.chunks());
  return /\.txt$/i.test(part.name) ? decodeText(bytes) : htmlText(decodeText(bytes, pageEncoding(bytes)), leaveOut);
}

/** The part's root element. */
async function treeOf(part: Member): Promise<Node> {
  const open = [node('')];
  await parseXml(
    decodeStream(part.chunks()),
    {
      open(name, attributes) {
        const element = node(name, localAttributes(attributes()));
        open.at(-1)!.children.push(element);
        open.push(element);
      },
      text(piece) {
        const element = open.at(-1)!;
        element.text = (element.text ?? '') + piece;
      },
      close: () => open.pop(),
    },
    'lenient',
  );
  return open[0]!.children[0] ?? node('');
}
