// A document takes three tasks, so that a correction or a changed check never calls the model again.
import type { Correction } from '../../domain/correction.ts';
import type { DocumentSource } from '../contract/index.ts';
import type { DocumentText, Replies } from '../documents/index.ts';
import { type Artifact, readBlob } from '../package/index.ts';
import { reusable } from './perform.ts';
import { receivedSlots, type Slot } from './receive.ts';
import { jsonText, madeBy, type Run, type Task, taskOf } from './run.ts';
import type { ParseSummary } from './tables.ts';

/** Raise it only when stored replies can no longer be read: every document then needs the model again. */
const EXTRACTION_VERSION = '1';

const engine = () => import('../documents/index.ts');

const originOf = ({ file, source }: Slot) => ({
  file: file.name,
  source: source as DocumentSource,
  options: file.options,
});

const textOf = async (run: Run, artifact: Artifact) => (await readBlob(run.shelf, artifact, artifact.name)).toString();

export function sanitizeTasks(run: Run): Task[] {
  return receivedSlots(run, 'document').map((slot) => ({
    id: `${slot.folder}/sanitize`,
    folder: slot.folder,
    repeatable: true,
    inputs: [slot.raw],
    settings: [slot.file.name, slot.file.options?.encoding, slot.source.encoding],
    async act({ put, report }): Promise<Omit<DocumentText, 'text'> | undefined> {
      run.context.progress({ message: `Reading ${slot.source.name}` });
      const path = (await run.shelf.find(slot.raw))!;
      const { sanitizeDocument } = await engine();
      const document = await sanitizeDocument(path, originOf(slot), report);
      if (document) put(`${slot.folder}/sanitized.txt`, document.text);
      return document && { pages: document.pages };
    },
  }));
}

const sanitizedSlots = (run: Run) =>
  receivedSlots(run, 'document').flatMap((slot) => {
    const text = madeBy(run, `${slot.folder}/sanitize`, `${slot.folder}/sanitized.txt`);
    return text ? [{ ...slot, text }] : [];
  });

/** Where this process may not wait for the model, a task that would have to is left for `extract`. */
export async function extractTasks(run: Run): Promise<Task[]> {
  const tasks: Task[] = [];
  for (const slot of sanitizedSlots(run)) {
    const task = await extractTask(run, slot);
    const failed = run.extracted ? run.prior.get(task.id) : undefined;
    if (run.asking || run.modelName === undefined || (await reusable(run, task))) tasks.push(task);
    else if (failed?.errors) run.tasks.push(failed);
    else if (run.extracted) throw new Error('The workers differ in WAYBILL_MODEL. Give all of them the same');
    else run.awaitsModel = true;
  }
  return tasks;
}

async function extractTask(run: Run, slot: Slot & { text: Artifact }): Promise<Task> {
  const id = `${slot.folder}/extract`;
  const from = originOf(slot);
  const { askModel, extractionSettings } = await engine();
  // Replies that are there stay good when no model is configured any more.
  const model = run.modelName ?? (run.prior.get(id)?.summary as { model?: string } | undefined)?.model;
  return {
    id,
    folder: slot.folder,
    preparatory: true,
    version: EXTRACTION_VERSION,
    inputs: [slot.text],
    settings: [from.file, extractionSettings(from.source), model, run.round],
    async act({ put, report }) {
      if (!run.asking) {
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
      const means = { ...run.asking, memo: run.shelf.memo, round: run.round, progress: run.context.progress };
      const { replies, usage } = await askModel(await textOf(run, slot.text), from, means, report);
      for (const count of ['calls', 'input_tokens', 'output_tokens'] as const) run.usage[count] += usage[count];
      if (replies) put(`${slot.folder}/replies.json`, jsonText(replies));
      return { model };
    },
  };
}

export function guardTasks(run: Run): Task[] {
  return sanitizedSlots(run).flatMap((slot): Task[] => {
    const { folder, text, raw } = slot;
    const replies = madeBy(run, `${folder}/extract`, `${folder}/replies.json`);
    if (!replies) return [];
    const from = { ...originOf(slot), sha256: raw.sha256 };
    const layout = taskOf(run, `${folder}/sanitize`)!.summary as Omit<DocumentText, 'text'>;
    const act: Task['act'] = async ({ put, report }): Promise<ParseSummary> => {
      const corrections: Correction[] = [];
      for (const blob of run.corrections)
        corrections.push(JSON.parse(await textOf(run, { ...blob, name: 'A correction' })));
      const document = { ...layout, text: await textOf(run, text) };
      const answers: Replies = JSON.parse(await textOf(run, replies));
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
        settings: [from, layout, run.corrections],
        act,
      },
    ];
  });
}
