/** Keeps what was used last, up to a total size. The newest entry stays whatever its size. */
export class SizedCache<Value> {
  /** The one that was used last comes last. */
  private readonly entries = new Map<string, { value: Value; bytes: number }>();
  private bytes = 0;

  constructor(private readonly mostBytes: number) {}

  get(key: string): Value | undefined {
    const entry = this.entries.get(key);
    if (!entry) return undefined;
    this.entries.delete(key);
    this.entries.set(key, entry);
    return entry.value;
  }

  set(key: string, value: Value, bytes: number): Value {
    this.drop(key);
    this.entries.set(key, { value, bytes });
    this.bytes += bytes;
    for (const oldest of this.entries.keys()) {
      if (this.bytes <= this.mostBytes || oldest === key) break;
      this.drop(oldest);
    }
    return value;
  }

  private drop(key: string): void {
    this.bytes -= this.entries.get(key)?.bytes ?? 0;
    this.entries.delete(key);
  }
}

/** A `SizedCache` of what takes time to make. A value is made once for all who ask meanwhile, and a failure is not kept. */
export class LoadingCache<Value> {
  private readonly made: SizedCache<Promise<Value>>;
  private readonly making = new Map<string, Promise<Value>>();

  /** Each entry counts as `leastBytes` or more, which bounds the number of small ones. */
  constructor(
    mostBytes: number,
    private readonly leastBytes = 1024,
  ) {
    this.made = new SizedCache(mostBytes);
  }

  get(key: string, make: () => Promise<{ value: Value; bytes: number }>): Promise<Value> {
    const known = this.made.get(key) ?? this.making.get(key);
    if (known) return known;
    const making = make()
      .then(({ value, bytes }) => this.made.set(key, Promise.resolve(value), Math.max(bytes, this.leastBytes)))
      .finally(() => this.making.delete(key));
    this.making.set(key, making);
    return making;
  }
}
