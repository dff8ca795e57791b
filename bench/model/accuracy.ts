// Waybill and langextract with one real model, on documents of the benchmark. Replies are kept, so a run can be resumed.
// npx tsx bench/model/accuracy.ts [NUMBER…] [--url URL --model NAME] [--cache DIR]
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { createModel } from '../../adapters/model/index.ts';
import { groupBy } from '../../domain/group-by.ts';
import { COUNTS } from '../../domain/triage/score.ts';
import { folderReader, loadContract } from '../../engines/contract/load/index.ts';
import type { DocumentSource } from '../../engines/contract/model/index.ts';
import {
  askModel,
  type ParsedRecord,
  readReplies,
  sanitizeDocument,
  scoreDocument,
} from '../../engines/read/documents/index.ts';
import { type Part, type Specimen, specimens } from '../documents/corpus.ts';
import { CACHE } from '../peers/install.ts';
import { langextract } from './langextract.ts';
import { DEFAULT_MODEL, startLlama } from './llama.ts';

/** Of the documents that are held out, the four with the fewest rows. */
const SAMPLE = ['03', '06', '24', '36'];

const text = { type: 'string' } as const;
const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    url: text,
    model: { ...text, default: DEFAULT_MODEL },
    cache: { ...text, default: join(CACHE, 'model') },
  },
});
const folder = resolve(options.cache, 'replies');
mkdirSync(folder, { recursive: true });
const memo = {
  get: async (key: string) => (existsSync(join(folder, key)) ? readFileSync(join(folder, key)) : undefined),
  set: async (key: string, bytes: Buffer) => writeFileSync(join(folder, key), bytes),
};
const server = options.url ? { url: options.url, stop() {} } : await startLlama(resolve(options.cache), options.model);
const model = createModel({ name: options.model, baseUrl: server.url, concurrency: 1, timeoutMs: 3_600_000 });
const peer = { model: options.model, url: server.url, memo };
const ignore = () => {};

/** One row for each system. A document that the model fails on gives no record, so its values count as missed. */
async function measure(specimen: Specimen, part: Part) {
  const source = (await loadContract(folderReader(join(specimen.folder, part)))).contract.sources[0] as DocumentSource;
  const from = { file: 'document.pdf', source, sha256: '' };
  const document = (await sanitizeDocument(join(specimen.folder, from.file), from, ignore))!;
  const truth = specimen.truth[part].map((facts, index): ParsedRecord => {
    const values = Object.entries(facts).map(([column, { value }]) => ({ column, value, status: 'quoted' as const }));
    return { id: '', status: 'extracted', row: index + 1, values };
  });

  async function waybill(asksTwice: boolean): Promise<ParsedRecord[]> {
    const asking = { model, memo, asksTwice, round: 0, signal: new AbortController().signal, progress: ignore };
    const { replies } = await askModel(document.text, from, asking, ({ rule }) => console.error(specimen.name, rule));
    return replies ? readReplies(document, replies, from, [], ignore).records : [];
  }
  const readings: Record<string, ParsedRecord[]> = {
    'Waybill, one question': await waybill(false),
    'Waybill, two questions': await waybill(true),
    langextract: await langextract(peer, document.text, source, { truth, isTable: part === 'lines' }),
  };

  const whole = (records: ParsedRecord[]) => ({ source: source.name, columns: source.columns, records });
  return Object.entries(readings).map(([system, records]) => {
    const fields = scoreDocument(whole(truth), whole(records), source.key);
    const passed = records.flatMap(({ row, values }) =>
      row ? values.filter((each) => each.value && !each.problem) : [],
    );
    const isWarnedOf = records.some(({ values }) => values.some(({ problem }) => problem));
    return {
      system,
      fields,
      passed: passed.length,
      isSilentlyWrong: !isWarnedOf && fields.some(({ wrong }) => wrong > 0),
    };
  });
}

function table(results: Awaited<ReturnType<typeof measure>>) {
  return [...groupBy(results, ({ system }) => system)].map(([system, own]) => {
    const fields = own.flatMap((each) => each.fields);
    const [right, wrong, unwarned, missed] = COUNTS.map(([count]) =>
      fields.reduce((sum, each) => sum + each[count], 0),
    );
    const passed = own.reduce((sum, each) => sum + each.passed, 0);
    const values = { right, 'right, no warning': passed - unwarned!, wrong, 'wrong, no warning': unwarned, missed };
    return { system, ...values, 'wrong readings, no warning': own.filter((each) => each.isSilentlyWrong).length };
  });
}

try {
  const wanted = positionals.length > 0 ? positionals : SAMPLE;
  const results = [];
  for (const specimen of (await specimens()).filter(({ name }) => wanted.includes(name.split('-')[0]!))) {
    for (const part of ['head', 'lines'] as const) {
      const rows = await measure(specimen, part);
      console.error(specimen.name, part, ...table(rows).map((row) => Object.values(row).slice(1).join('/')));
      results.push(...rows);
    }
  }
  console.log(options.model);
  console.table(table(results));
} finally {
  server.stop();
}
