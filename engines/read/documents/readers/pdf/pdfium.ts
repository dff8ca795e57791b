// PDFium, the reader in Chromium, compiled to WebAssembly. Its functions give their results through its own memory.
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { init, type WrappedPdfiumModule } from '@embedpdf/pdfium';
import { Unreadable } from '../reading.ts';

export interface Pdf {
  lib: WrappedPdfiumModule;
  document: number;
  /** Needed for the fields of forms. */
  form: number;
  /** The numbers that a function writes, or nothing if it fails. It gets the address of each. */
  floats(count: number, call: (...addresses: number[]) => boolean): number[] | undefined;
  integers(count: number, call: (...addresses: number[]) => boolean): number[] | undefined;
  doubles(count: number, call: (...addresses: number[]) => boolean): number[] | undefined;
  /** What a function writes. It gives the bytes that it needs. */
  bytes(call: (address: number, bytes: number) => number): Buffer;
  /** The same, as UTF-16. */
  text(call: (address: number, bytes: number) => number): string;
  bytesAt(address: number, length: number): Uint8Array;
}

const NEEDS_PASSWORD = [4, 5];
const OFTEN_CALLED = /^FPDF(?:Text_|(?:PageObj|TextObj|ClipPath)_(?:Get|Count)|Page_GetObject)/;
const SCRATCH_BYTES = 1 << 16;

let compiled: Promise<Buffer> | undefined;

/** Each file gets an instance of its own, so its memory is freed with it, and a fault on one file cannot reach the next. */
export async function openPdf(bytes: Uint8Array): Promise<Pdf> {
  compiled ??= readFile(createRequire(import.meta.url).resolve('@embedpdf/pdfium/pdfium.wasm'));
  const lib = await init({ wasmBinary: await compiled, print() {}, printErr() {} });
  lib.PDFiumExt_Init();
  const heaps = lib.pdfium as unknown as {
    HEAPU8: Buffer;
    HEAP32: Int32Array;
    HEAPF32: Float32Array;
    HEAPF64: Float64Array;
  };
  const { malloc, free } = lib.pdfium.wasmExports;
  const [file, scratch] = [malloc(bytes.length), malloc(SCRATCH_BYTES)];
  heaps.HEAPU8.set(bytes, file);
  const document = lib.FPDF_LoadMemDocument(file, bytes.length, '');
  if (!document && NEEDS_PASSWORD.includes(lib.FPDF_GetLastError())) {
    throw new Unreadable('encrypted', 'It needs a password. Send it without one');
  }
  if (!document) throw new Error('its structure is damaged');
  // PDFium would mend such a file from what is left of it.
  if (
    !lib.FPDF_DocumentHasValidCrossReferenceTable(document) &&
    !Buffer.from(bytes.subarray(-2048)).includes('%%EOF')
  ) {
    throw new Error('it is cut short');
  }

  const reader = (heap: 'HEAP32' | 'HEAPF32' | 'HEAPF64', width: number): Pdf['floats'] => {
    return (count, call) => {
      if (!call(scratch, scratch + width, scratch + 2 * width, scratch + 3 * width)) return undefined;
      const [memory, numbers] = [heaps[heap], new Array<number>(count)];
      for (let index = 0; index < count; index++) numbers[index] = memory[scratch / width + index]!;
      return numbers;
    };
  };
  const written: Pdf['bytes'] = (call) => {
    const length = call(0, 0);
    const address = length > SCRATCH_BYTES ? malloc(length) : scratch;
    call(address, length);
    const copy = Buffer.from(heaps.HEAPU8.subarray(address, address + length));
    if (address !== scratch) free(address);
    return copy;
  };
  // These are called for each character, word or shape, and the library's wrappers cost more than they do.
  const direct = Object.entries(lib.pdfium.wasmExports).filter(([name]) => OFTEN_CALLED.test(name));
  return {
    lib: { ...lib, ...Object.fromEntries(direct) },
    document,
    form: lib.PDFiumExt_InitFormFillEnvironment(document, lib.PDFiumExt_OpenFormFillInfo()),
    floats: reader('HEAPF32', 4),
    integers: reader('HEAP32', 4),
    doubles: reader('HEAPF64', 8),
    bytes: written,
    text: (call) => written(call).subarray(0, -2).toString('utf16le'),
    bytesAt: (address, length) => heaps.HEAPU8.slice(address, address + length),
  };
}
