// Every model may read an underscore as a space, with full confidence. So underscores are found in the ink.
import type { Settled } from './compare.ts';
import type { Blob } from './ink.ts';
import { isDash, type Strip } from './strips.ts';

/** In heights of a capital: where an underscore's middle lies below the baseline, and how wide it is. */
const UNDERSCORE = { highest: -0.03, lowest: 0.45, narrowest: 0.4, widest: 1.2 };
/** In the same measure, from an underscore to the letter beside it. A 1 stands far from its neighbours. */
const BESIDE = 0.35;

/** Puts an underscore back between the two words that it joins, and doubts a word that lacks one in any other way. */
export function withUnderscores(read: Settled[], strip: Strip, loose: Blob[]): Settled[] {
  const reach = BESIDE * strip.height;
  const bars = underscoresOf(strip, loose);
  const words: Settled[] = [];
  for (const word of read) {
    const last = words.at(-1);
    const isJoined =
      last && bars.some(({ box, isBetween }) => isBetween && box[0] - reach < last.right && box[2] + reach > word.left);
    if (!isJoined) words.push(word);
    else {
      const text = `${last.text.replace(/_$/, '')}_${word.text.replace(/^_/, '')}`;
      words[words.length - 1] = { ...last, text, right: word.right, isUncertain: last.isUncertain || word.isUncertain };
    }
  }
  return words.map((word) => {
    const own = bars.filter(({ box }) => box[0] - reach < word.right && box[2] + reach > word.left);
    return own.length > word.text.split('_').length - 1 ? { ...word, isUncertain: true } : word;
  });
}

/** A bar under a letter is what is left of a ruled line, and one far from any letter is a blank to fill in. */
function underscoresOf({ blobs, height }: Strip, loose: Blob[]) {
  const letters = blobs.filter((blob) => blob.height > 0.55 * height);
  const bars = [...blobs, ...loose].filter(
    (blob) =>
      isDash(blob, height) && blob.width > UNDERSCORE.narrowest * height && blob.width < UNDERSCORE.widest * height,
  );
  return bars.flatMap(({ box }) => {
    const middle = (box[0] + box[2]) / 2;
    const near = letters.filter(
      (each) => each.box[0] < box[2] + BESIDE * height && each.box[2] > box[0] - BESIDE * height,
    );
    if (near.length === 0 || near.some((each) => each.box[0] < middle && each.box[2] > middle)) return [];
    const depth = ((box[1] + box[3]) / 2 - Math.min(...near.map((each) => each.box[3]))) / height;
    const isBetween = near.some((each) => each.box[0] < middle) && near.some((each) => each.box[0] > middle);
    return depth > UNDERSCORE.highest && depth < UNDERSCORE.lowest ? [{ box, isBetween }] : [];
  });
}
