import { lowerBound, startsByCount } from '../../base/compact/index.ts';

/** A direct index costs one integer per term in the subjects' range, so a sparse relation searches instead. */
const SPARSEST_INDEXED = 16;

/**
 * The triples of one predicate, as two parallel arrays sorted by subject and then object, with no repeats.
 * The objects of a subject are `objects[start(subject)]` up to `objects[start(subject + 1)]`.
 */
export class Relation {
  readonly size: number;
  private readonly lowest: number;
  private readonly highest: number;
  private starts: Int32Array | undefined;
  private flipped: Relation | undefined;

  private constructor(
    readonly subjects: Int32Array,
    readonly objects: Int32Array,
  ) {
    this.size = subjects.length;
    this.lowest = subjects[0] ?? 0;
    this.highest = subjects[this.size - 1] ?? -1;
  }

  /** Takes pairs in any order. It keeps the arrays if they are in order already, so they must not change later. */
  static of(subjects: Int32Array, objects: Int32Array): Relation {
    return isOrdered(subjects, objects) ? new Relation(subjects, objects) : new Relation(...ordered(subjects, objects));
  }

  static union(relations: Relation[]): Relation {
    const filled = relations.filter((relation) => relation.size > 0);
    if (filled.length === 1) return filled[0]!;
    return Relation.of(joined(filled.map((each) => each.subjects)), joined(filled.map((each) => each.objects)));
  }

  /** The position of the first pair whose subject is not below this one. */
  start(subject: number): number {
    if (subject <= this.lowest) return 0;
    if (subject > this.highest) return this.size;
    if (this.starts !== undefined) return this.starts[subject - this.lowest]!;
    if (this.highest - this.lowest > this.size * SPARSEST_INDEXED) return this.search(subject);
    this.starts = this.buildStarts();
    return this.starts[subject - this.lowest]!;
  }

  /** A view of a subject's objects. Hot loops use `start` and allocate nothing. */
  objectsOf(subject: number): Int32Array {
    return this.objects.subarray(this.start(subject), this.start(subject + 1));
  }

  has(subject: number, object: number): boolean {
    const start = this.start(subject);
    const end = this.start(subject + 1);
    if (end - start === 1) return this.objects[start] === object;
    const position = start + lowerBound(end - start, (offset) => this.objects[start + offset]!, object);
    return position < end && this.objects[position] === object;
  }

  /** The same pairs from object to subject. */
  inverse(): Relation {
    this.flipped ??= Relation.of(this.objects, this.subjects);
    return this.flipped;
  }

  /** As `start`, without building an index. */
  search(subject: number): number {
    return lowerBound(this.size, (position) => this.subjects[position]!, subject);
  }

  private buildStarts(): Int32Array {
    const starts = new Int32Array(this.highest - this.lowest + 1);
    let position = 0;
    for (let offset = 0; offset < starts.length; offset++) {
      while (this.subjects[position]! < this.lowest + offset) position++;
      starts[offset] = position;
    }
    return starts;
  }
}

function isOrdered(subjects: Int32Array, objects: Int32Array): boolean {
  for (let index = 1; index < subjects.length; index++) {
    const step = subjects[index]! - subjects[index - 1]!;
    if (step < 0 || (step === 0 && objects[index]! <= objects[index - 1]!)) return false;
  }
  return true;
}

/** Sorts pairs and drops repeats. */
function ordered(subjects: Int32Array, objects: Int32Array): [Int32Array, Int32Array] {
  const counted = bySubject(subjects, objects);
  return counted && isOrdered(...counted) ? counted : sorted(subjects, objects);
}

/** A counting sort, where the subjects lie close enough for one. It keeps the order of each subject's objects. */
function bySubject(subjects: Int32Array, objects: Int32Array): [Int32Array, Int32Array] | undefined {
  const size = subjects.length;
  let lowest = subjects[0]!;
  let highest = lowest;
  for (let index = 1; index < size; index++) {
    lowest = Math.min(lowest, subjects[index]!);
    highest = Math.max(highest, subjects[index]!);
  }
  if (highest - lowest > size * SPARSEST_INDEXED) return undefined;
  const next = startsByCount(subjects, lowest, highest);
  const [sortedSubjects, sortedObjects] = [new Int32Array(size), new Int32Array(size)];
  for (let index = 0; index < size; index++) {
    const position = next[subjects[index]! - lowest]!++;
    sortedSubjects[position] = subjects[index]!;
    sortedObjects[position] = objects[index]!;
  }
  return [sortedSubjects, sortedObjects];
}

/** Sorts pairs natively, as 64-bit numbers whose high half is the subject, and drops repeats. */
function sorted(subjects: Int32Array, objects: Int32Array): [Int32Array, Int32Array] {
  const halves = new Int32Array(subjects.length * 2);
  for (let index = 0; index < subjects.length; index++) {
    halves[index * 2] = objects[index]!;
    halves[index * 2 + 1] = subjects[index]!;
  }
  new BigUint64Array(halves.buffer).sort();
  const keptSubjects = new Int32Array(subjects.length);
  const keptObjects = new Int32Array(subjects.length);
  let kept = 0;
  for (let index = 0; index < halves.length; index += 2) {
    if (index > 0 && halves[index] === halves[index - 2] && halves[index + 1] === halves[index - 1]) continue;
    keptObjects[kept] = halves[index]!;
    keptSubjects[kept++] = halves[index + 1]!;
  }
  return [keptSubjects.subarray(0, kept), keptObjects.subarray(0, kept)];
}

function joined(arrays: Int32Array[]): Int32Array {
  const whole = new Int32Array(arrays.reduce((sum, array) => sum + array.length, 0));
  let offset = 0;
  for (const array of arrays) {
    whole.set(array, offset);
    offset += array.length;
  }
  return whole;
}
