import { IntList, TextList, type TextPool } from '../../base/compact/index.ts';

const TERMS_AT_ONCE = 256;

/** Makes terms of one form whose texts share a start. They are interned many at a time, which is several times quicker. */
export class TermQueue {
  private readonly terms: IntList;
  private readonly waiting = new TextList();
  private readonly prefix = new TextList();

  /** `inPlaceOf` gives the term to use for the text at a position, where the pool has that text already. */
  constructor(
    private readonly pool: TextPool,
    private readonly form: number,
    prefix: string,
    count: number,
    private readonly inPlaceOf?: (known: number, position: number) => number,
  ) {
    this.terms = new IntList(count);
    this.prefix.keep(this.prefix.stage(prefix), 0);
  }

  add(text: string): void {
    this.keep(this.waiting.stage(text, this.waiting.stageCopy(this.prefix, 0)));
  }

  copy(from: TextPool, id: number): void {
    this.keep(this.waiting.stageCopy(from, id, this.waiting.stageCopy(this.prefix, 0)));
  }

  /** Gives the next position to a term that is made in another way. */
  addMade(make: () => number): void {
    this.flush();
    this.terms.push(make());
  }

  /** The term of each text, in order. */
  finish(): Int32Array {
    this.flush();
    return this.terms.toArray();
  }

  private keep(end: number): void {
    if (this.waiting.keep(end, this.form) === TERMS_AT_ONCE - 1) this.flush();
  }

  private flush(): void {
    this.pool.addAll(this.waiting, this.terms, this.inPlaceOf);
    this.waiting.size = 0;
  }
}
