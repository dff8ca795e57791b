// A block file is a JSON header followed by named arrays, stored as they lie in memory (little-endian).
// It loads without parsing, and any part of an array can be read alone.
import { type ByteSource, openReader, type RangeReader } from '../bytes/index.ts';
import { TextPool } from './text-pool.ts';

export type Blocks = Record<string, Uint8Array | Int32Array>;

const MAGIC = 'WBB1';
const PREFIX_BYTES = 8;

interface Header<Meta> {
  meta: Meta;
  /** Each block's offset from the end of the header, and its length in bytes. */
  blocks: Record<string, [number, number]>;
}

export function encodeBlocks(meta: unknown, blocks: Blocks): Uint8Array[] {
  const header: Header<unknown> = { meta, blocks: {} };
  let offset = 0;
  for (const [name, block] of Object.entries(blocks)) {
    header.blocks[name] = [offset, block.byteLength];
    offset += block.byteLength;
  }
  const json = Buffer.from(JSON.stringify(header));
  const prefix = Buffer.alloc(PREFIX_BYTES, MAGIC);
  prefix.writeUInt32LE(json.length, MAGIC.length);
  const body = Object.values(blocks).map((block) => new Uint8Array(block.buffer, block.byteOffset, block.byteLength));
  return [Buffer.concat([prefix, json]), ...body];
}

export class BlockFile<Meta> {
  readonly meta: Meta;
  private readonly blocks: Header<Meta>['blocks'];
  private readonly bodyStart: number;

  /** Opens a block file for as long as `use` runs. */
  static read<Meta, Result>(source: ByteSource, use: (file: BlockFile<Meta>) => Result): Result {
    const reader = openReader(source);
    try {
      return use(new BlockFile<Meta>(reader));
    } finally {
      reader.close();
    }
  }

  private constructor(private readonly reader: RangeReader) {
    const prefix = this.readAt(0, PREFIX_BYTES);
    if (prefix.toString('latin1', 0, MAGIC.length) !== MAGIC) throw new Error('Not a Waybill block file');
    const json = this.readAt(PREFIX_BYTES, prefix.readUInt32LE(MAGIC.length));
    const header: Header<Meta> = JSON.parse(json.toString());
    this.meta = header.meta;
    this.blocks = header.blocks;
    this.bodyStart = PREFIX_BYTES + json.length;
  }

  bytes(name: string, start = 0, end = Number.POSITIVE_INFINITY): Buffer {
    const [offset, length] = this.blocks[name]!;
    return this.readAt(this.bodyStart + offset + start, Math.max(Math.min(end, length) - start, 0));
  }

  ints(name: string, start = 0, end = Number.POSITIVE_INFINITY): Int32Array {
    const bytes = this.bytes(name, start * 4, end * 4);
    return new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4);
  }

  int(name: string, index: number): number {
    return this.ints(name, index, index + 1)[0]!;
  }

  pool(name: string): TextPool {
    return TextPool.from(this.bytes(`${name}.bytes`), this.ints(`${name}.offsets`), this.ints(`${name}.tags`));
  }

  /** One entry of a pool, without loading the pool. */
  poolText(name: string, id: number): string {
    const [start, end] = this.ints(`${name}.offsets`, id, id + 2);
    return this.bytes(`${name}.bytes`, start, end).toString();
  }

  private readAt(position: number, length: number): Buffer {
    const buffer = this.reader.read(position, position + length);
    if (buffer.length < length) throw new Error('A block file is cut short');
    return buffer;
  }
}
