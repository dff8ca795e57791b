/** Bytes in the store, addressed by their hash. */
export interface BlobRef {
  sha256: string;
  bytes: number;
}

/** Settings for reading a table. Given at upload, they override the contract's. */
export interface ReadOptions {
  encoding?: string;
  delimiter?: string;
  decimal?: '.' | ',';
  date_format?: string;
  sheet?: string;
}

/** One file of a delivery. Its name is a label: it never becomes a path. */
export interface DeliveredFile extends BlobRef {
  name: string;
  /** The name that it came under, if another file had that. */
  sent_as?: string;
  /** The source that a person assigned it to, which overrides matching by name. */
  source?: string;
  options?: ReadOptions;
  /** The sheets of a workbook that hold data. */
  sheets?: string[];
  /** Sources that this workbook would feed, but for which a newer file has come. */
  except?: string[];
  /** In a mended delivery: when it, or the file that it replaces, was added beside the others. */
  added_at?: string;
  /** Set on a feedback workbook. */
  feedback?: Feedback;
  /** Set on a ZIP archive or an e-mail whose members are listed as files of their own. */
  envelope?: 'archive' | 'mail';
  /** The name of the envelope that this file came out of. */
  from?: string;
  /** Why an envelope or workbook could not be opened. It becomes an error of `parsed`. */
  problem?: string;
}

/** What a feedback workbook was made from. */
export interface Feedback {
  /** The files whose rows it holds, each for one source. It takes their place, unless their bytes have changed since. */
  holds: { name: string; sha256?: string; source: string }[];
  /** Files that could not be read, so their rows are not in it. They must stay, or be sent again. */
  lacks: { name: string; source?: string }[];
  /** Set if none of its rows has been changed: for each sheet, the hash of the file that first had those rows. */
  unmended?: { sheet: string; sha256: string }[];
}

/** What matching needs to know of a contract's source. */
export interface SourceSlot {
  name: string;
  type: 'table' | 'document';
  required: boolean;
  match?: string;
  sheet?: string;
}

export interface Placement {
  file: DeliveredFile;
  source: string;
  /** The sheet to read, where matching chose one. */
  sheet?: string;
}

export interface Unplaced {
  file: DeliveredFile;
  reason: 'no-match' | 'tie' | 'unknown-source';
  /** The sources that tie. */
  candidates: string[];
}

/** What a change of files depends on. */
export interface Delivery {
  files: DeliveredFile[];
  contract: { sources: SourceSlot[]; ignore?: string[] };
  /** The sources that several files have fed at once. The one that is left of them is not the whole source. */
  split_sources?: string[];
}

export interface FilesAfter {
  files: DeliveredFile[];
  /** The names of the files that go, or no longer feed a source that they fed. */
  replaced: string[];
  /** The names of the files that an upload may or may not replace. While there are any, a person must choose. */
  candidates: string[];
  /** The names of the uploaded files that took over read settings. */
  inherited: string[];
}

export const totalBytes = (files: readonly { bytes: number }[]) => files.reduce((sum, { bytes }) => sum + bytes, 0);
