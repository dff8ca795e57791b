/**
 * Durable storage by key: a folder, or a bucket. Keys are relative paths that Waybill makes, never users' text.
 * Every write is atomic and on disk before its promise resolves.
 */
export interface Store {
  read(key: string): Promise<Buffer | undefined>;
  write(key: string, bytes: Uint8Array): Promise<void>;
  /** Writes only if the key is free, and says whether it was. */
  create(key: string, bytes: Uint8Array): Promise<boolean>;
  /** A new local path at which to write a file for `adopt`. */
  scratchPath(): Promise<string>;
  /**
   * Moves a finished file from `scratchPath` under a key, replacing whatever is there. With `settleLater` its bytes are
   * on disk, but a power cut may take its name until `settle` has been called for its folder.
   */
  adopt(key: string, path: string, options?: { settleLater?: boolean }): Promise<void>;
  /** Puts on disk the names of all keys that are directly under a folder key. */
  settle(folder: string): Promise<void>;
  /** A local file with the bytes of the first of these adopted keys that is at hand. Its name ends as that key does. */
  localPath(...keys: string[]): Promise<string | undefined>;
  /** The names directly under a folder key, in ascending order. */
  list(folder: string): Promise<string[]>;
  /** Removes a key, or a folder key with everything under it. */
  remove(key: string): Promise<void>;
}

/** A name as one segment of a key. */
export const keySegment = (name: string) => encodeURIComponent(name).replaceAll('.', '%2E');
