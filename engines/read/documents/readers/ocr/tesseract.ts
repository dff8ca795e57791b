// Tesseract, with the models that are installed with Waybill. It fetches nothing and writes no file.

import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { createWorker, OEM, PSM, type Worker } from 'tesseract.js';
import { normalized } from '../../../../../domain/normalize.ts';
import type { Grey } from './grey.ts';

export type Language = 'eng' | 'deu' | 'fra' | 'spa' | 'por' | 'dan' | 'swe';

/** A word in a strip. */
export interface Seen {
  text: string;
  left: number;
  right: number;
  /** From 0 to 100. */
  confidence: number;
}

export type Tesseract = ReturnType<typeof newTesseract>;

async function open(language: Language): Promise<Worker> {
  // The library never settles on a model that is missing, whereas `resolve` throws.
  const model = createRequire(import.meta.url).resolve(
    `@tesseract.js-data/${language}/4.0.0_best_int/${language}.traineddata.gz`,
  );
  // Without a handler, it would throw each failure a second time, outside of any promise.
  const worker = await createWorker(language, OEM.LSTM_ONLY, {
    langPath: dirname(model),
    cacheMethod: 'none',
    errorHandler() {},
  });
  await worker.setParameters({
    tessedit_pageseg_mode: PSM.RAW_LINE,
    user_defined_dpi: '300',
    tessedit_do_invert: '0',
    debug_file: '/dev/null',
  });
  return worker;
}

/** Each model is loaded when it is first needed. */
export function newTesseract() {
  const workers = new Map<Language, Promise<Worker>>();
  return {
    async read(language: Language, { pixels, width, height }: Grey): Promise<Seen[]> {
      if (!workers.has(language)) workers.set(language, open(language));
      const file = Buffer.concat([Buffer.from(`P5 ${width} ${height} 255\n`), pixels]);
      const { data } = await (await workers.get(language)!).recognize(file, {}, { text: false, blocks: true });
      return (data.blocks ?? [])
        .flatMap(({ paragraphs }) => paragraphs.flatMap(({ lines }) => lines.flatMap(({ words }) => words)))
        .map(({ text, bbox, confidence }) => ({
          text: normalized(text.trim()),
          left: bbox.x0,
          right: bbox.x1,
          confidence,
        }))
        .filter(({ text }) => text !== '');
    },
    close: () => Promise.allSettled([...workers.values()].map(async (worker) => (await worker).terminate())),
  };
}
