// A document takes three tasks, so that a correction or a changed check never calls the model again.
import type { StoredCorrection } from '../../../domain/run/correction.ts';
import { sha256 } from '../../base/hash/index.ts';
import type { DocumentSource } from '../../contract/model/index.ts';
import type { DocumentText, Replies } from '../../read/documents/index.ts';
import { type Artifact, readBlob } from '../package/index.ts';
import { reusable } from './execute.ts';
import { jsonText, madeBy, type Pass, type Task, taskOf } from './pass.ts';
import { labelsFor } from './profile.ts';
import { limitedReading } from './reading-limit.ts';
import { receivedSlots, type Slot } from './receive.ts';
import type { ParseSummary } from './tables.ts';

/** Raise it only when stored replies can no longer be read: every document then needs the model again. */
const EXTRACTION_VERSION = '1';

const engine = () => import('../../read/documents/index.ts');

const originOf = ({ file, source }: Slot) => ({
  file: file.name,
  source: source as DocumentSource,
  options: file.options,
});

const textOf = async (pass: Pass, artifact: Artifact) =>
  (await readBlob(pass.artifactStore, artifact, artifact.name)).toString();

type SanitizeSummary = Omit<DocumentText, 'text'> & { earlier_texts?: string[] };

/** The hashes of the other texts that earlier versions of Waybill read from this very file. Corrections name them. */
function earlierTexts({ prior }: Pass, { folder, raw }: Slot, text: string): string[] | undefined {
  const before = prior.get(`${folder}/sanitize`);
  if (before?.inputs[raw.name] !== raw.sha256) return undefined;
  const last = before.artifacts.find(({ name }) => name === `${folder}/sanitized.txt`)?.sha256;
  const known = (before.summary as SanitizeSummary | undefined)?.earlier_texts ?? [];
  const others = [...new Set([...known, last ?? []].flat())].filter((hash) => hash !== sha256(text));
  return others.length > 0 ? others : undefined;
}

export function sanitizeTasks(pass: Pass): Task[] {
  return receivedSlots(pass, 'document').map((slot) => ({
    id: `${slot.folder}/sanitize`,
    folder: slot.folder,
    repeatable: true,
    inputs: [slot.raw],
    settings: [slot.file.name, slot.file.options?.encoding, slot.source.encoding],
    async act({ put, report }): Promise<SanitizeSummary | undefined> {
      pass.context.progress({ message: `Reading ${slot.source.name}` });
      const content = (await pass.artifactStore.find(slot.raw))!;
      const { sanitizeDocument, sheetsText } = await engine();
      const document = await limitedReading(pass.context, slot.file.name, (progress) =>
        sanitizeDocument(content, originOf(slot), report, progress),
      );
      if (!document) return undefined;
      const { text, sheets, ...layout } = document;
      put(`${slot.folder}/sanitized.txt`, text);
      if (sheets) put(`${slot.folder}/pages.jsonl`, sheetsText(sheets));
      return { ...layout, earlier_texts: earlierTexts(pass, slot, text) };
    },
  }));
}

const sanitizedSlots = (pass: Pass) =>
  receivedSlots(pass, 'document').flatMap((slot) => {
    const text = madeBy(pass, `${slot.folder}/sanitize`, `${slot.folder}/sanitized.txt`);
    return text ? [{ ...slot, text }] : [];
  });

/** Where this process may not wait for the model, a task that would have to is left for `extract`. */
export async function extractTasks(pass: Pass): Promise<Task[]> {
  const tasks: Task[] = [];
  for (const slot of sanitizedSlots(pass)) {
    const task = await extractTask(pass, slot);
    const failed = pass.extracted ? pass.prior.get(task.id) : undefined;
    if (pass.asking || pass.modelName === undefined || (await reusable(pass, task))) tasks.push(task);
    else if (failed?.errors) pass.tasks.push(failed);
    else if (pass.extracted) throw new Error('The workers differ in WAYBILL_MODEL. Give all of them the same');
    else pass.awaitsModel = true;
  }
  return tasks;
}

async function extractTask(pass: Pass, slot: Slot & { text: Artifact }): Promise<Task> {
  const id = `${slot.folder}/extract`;
  const from = originOf(slot);
  const { askModel, extractionSettings } = await engine();
  // Replies that are there stay good when no model is configured any more.
  const model = pass.modelName ?? (pass.prior.get(id)?.summary as { model?: string } | undefined)?.model;
  // Where a person signs, that person is the second reader.
  const asksTwice = pass.contract.signoff === 'auto';
  const [settings, ...alsoHeld] = extractionSettings(from.source, asksTwice).map((each) => [
    from.file,
    each,
    model,
    pass.round,
  ]);
  return {
    id,
    folder: slot.folder,
    preparatory: true,
    version: EXTRACTION_VERSION,
    inputs: [slot.text],
    settings,
    alsoHeld,
    async act({ put, report }) {
      if (!pass.asking) {
        const message = `${from.file} is a document, and no model is set to read it. Set WAYBILL_MODEL, with OPENAI_BASE_URL and OPENAI_API_KEY as your server needs, and run again`;
        report({
          stage: 'parsed',
          rule: 'model.not-set',
          severity: 'error',
          message,
          source: from.source.name,
          file: from.file,
        });
        return undefined;
      }
      const dependencies = {
        ...pass.asking,
        memo: pass.artifactStore.memo,
        round: pass.round,
        asksTwice,
        progress: pass.context.progress,
      };
      const { replies, usage } = await askModel(await textOf(pass, slot.text), from, dependencies, report);
      for (const count of ['calls', 'input_tokens', 'output_tokens'] as const) pass.usage[count] += usage[count];
      if (replies) put(`${slot.folder}/replies.json`, jsonText(replies));
      return { model };
    },
  };
}

async function correctionsOf(pass: Pass): Promise<StoredCorrection[]> {
  const corrections: StoredCorrection[] = [];
  for (const artifact of pass.corrections) corrections.push(JSON.parse(await textOf(pass, artifact)));
  return corrections;
}

/** A correction whose file has left the delivery has no document's task to report it. */
async function strayCorrectionTasks(pass: Pass): Promise<Task[]> {
  if (pass.corrections.length === 0) return [];
  const { isFor, lapsed, madeAgain } = await engine();
  const documents = receivedSlots(pass, 'document').map(({ file, source }) => ({
    file: file.name,
    source: source.name,
  }));
  const corrections = await correctionsOf(pass);
  const settled = madeAgain(corrections);
  const strays = corrections.filter(
    (each) => !settled.has(each) && !documents.some((document) => isFor(document, each)),
  );
  const act: Task['act'] = async ({ report }) => {
    for (const each of strays) report(lapsed(each, `${each.file} is no longer a document of ${each.source}.`));
  };
  return strays.length > 0 ? [{ id: 'stray-corrections', preparatory: true, inputs: [], settings: strays, act }] : [];
}

export const guardTasks = async (pass: Pass) => [...parseTasks(pass), ...(await strayCorrectionTasks(pass))];

function parseTasks(pass: Pass): Task[] {
  const slots = sanitizedSlots(pass);
  const firstWith = new Map(slots.toReversed().map(({ file }) => [file.sha256, file.name]));
  return slots.flatMap((slot): Task[] => {
    const { folder, text, raw } = slot;
    const replies = madeBy(pass, `${folder}/extract`, `${folder}/replies.json`);
    if (!replies) return [];
    const { earlier_texts, ...layout } = taskOf(pass, `${folder}/sanitize`)!.summary as SanitizeSummary;
    const first = firstWith.get(raw.sha256);
    const from = {
      ...originOf(slot),
      ...(first !== slot.file.name && { copyOf: first }),
      sha256: raw.sha256,
      wasAskedAgain: pass.round > 0,
      earlierTexts: earlier_texts,
      labels: labelsFor(pass.profile, slot.source.name),
    };
    const act: Task['act'] = async ({ put, report }): Promise<ParseSummary> => {
      const corrections = await correctionsOf(pass);
      const document = { ...layout, text: await textOf(pass, text) };
      const answers: Replies = JSON.parse(await textOf(pass, replies));
      const { readReplies, documentTable } = await engine();
      const parsed = readReplies(document, answers, from, corrections, report);
      put(`${folder}/parsed.json`, jsonText(parsed));
      return { count: documentTable(parsed).rows.length };
    };
    return [
      {
        id: `${folder}/parse`,
        folder,
        repeatable: true,
        inputs: [text, replies],
        settings: [from, layout, pass.corrections],
        act,
      },
    ];
  });
}
