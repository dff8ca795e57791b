/** Keeps what was used last, up to a total size. The newest entry stays whatever its size. */
export class SizedCache<Value> {
  /** The one that was used last comes last. */
  private readonly entries = new Map<string, { value: Promise<Value>; bytes: number }>();

  constructor(private readonly mostBytes: number) {}

  /** `make` is called once for all who ask meanwhile. A failure is not kept. */
  get(key: string, make: () => Promise<{ value: Value; bytes: number }>): Promise<Value> {
    const entry = this.entries.get(key) ?? this.begin(key, make());
    this.entries.delete(key);
    this.entries.set(key, entry);
    return entry.value;
  }

  private begin(key: string, making: Promise<{ value: Value; bytes: number }>) {
    const entry = {
      bytes: 0,
      value: making.then(
        ({ value, bytes }) => {
          entry.bytes = bytes;
          this.dropOldest();
          return value;
        },
        (error) => {
          this.entries.delete(key);
          throw error;
        },
      ),
    };
    return entry;
  }

  private dropOldest(): void {
    let total = [...this.entries.values()].reduce((sum, { bytes }) => sum + bytes, 0);
    for (const [key, { bytes }] of this.entries) {
      if (total <= this.mostBytes || this.entries.size === 1) return;
      this.entries.delete(key);
      total -= bytes;
    }
  }
}
