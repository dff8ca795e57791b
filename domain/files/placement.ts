// Which file feeds which source. It is derived from the files and the contract, so a new contract version re-matches.
import { normalized } from '../normalize.ts';
import type { DeliveredFile, Placement, SourceSlot, Unplaced } from './files.ts';
import { globFit } from './glob.ts';
import { isSheetOf } from './sheet-name.ts';

export interface Placed {
  placements: Placement[];
  unplaced: Unplaced[];
  /** The files that need no source: those that the contract's `ignore` names, and the pictures of a mail. */
  ignored: DeliveredFile[];
  /** The sources that have no file. */
  absent: SourceSlot[];
}

export function placeFiles(files: DeliveredFile[], sources: SourceSlot[], ignore: string[] = []): Placed {
  const placements: Placement[] = [];
  const unplaced: Unplaced[] = [];
  const ignored: DeliveredFile[] = [];
  const letters: DeliveredFile[] = [];
  const ornaments = ornamentsAmong(files, sources, ignore);
  for (const file of files) {
    if (file.envelope === 'archive') continue;
    const placed = place(file, sources);
    if (ornaments.has(file) || isIgnored(file, sources, ignore)) ignored.push(file);
    else if (Array.isArray(placed)) placements.push(...placed.filter(({ source }) => !file.except?.includes(source)));
    else if (file.envelope === 'mail' && placed.reason === 'no-match') letters.push(file);
    else unplaced.push(placed);
  }
  const isAbsent = (source: SourceSlot) => !placements.some((placement) => placement.source === source.name);
  // The text of an e-mail that carries a delivery is its cover letter, if the contract still lacks exactly one.
  const [wanted, ...others] = sources.filter((source) => source.type === 'document' && isAbsent(source));
  if (wanted && others.length === 0) {
    for (const file of letters) if (!file.except?.includes(wanted.name)) placements.push({ file, source: wanted.name });
  }
  return { placements, unplaced, ignored, absent: sources.filter(isAbsent) };
}

const PICTURE = /\.(?:png|jpe?g|gif|bmp|webp|svg|tiff?|heic|emz|wmz)$/i;
/** What mail programs call the pictures of a signature. */
const OF_A_SIGNATURE = /^(?:image\d{3}|outlook-)/i;

/** The pictures that came with a mail and are no part of its data. One that may stand for a source is not among them. */
export function ornamentsAmong(files: DeliveredFile[], sources: SourceSlot[], ignore?: string[]): Set<DeliveredFile> {
  const mails = new Set(files.filter(({ envelope }) => envelope === 'mail').map(({ name }) => name));
  const isPicture = ({ name, from, source }: DeliveredFile) =>
    from !== undefined && mails.has(from) && source === undefined && PICTURE.test(name);
  const pictures = files.filter(isPicture);
  if (pictures.length === 0) return new Set();
  const others = files.filter((file) => !isPicture(file));
  const fed = new Set(placeFiles(others, sources, ignore).placements.map(({ source }) => source));
  const documents = sources.filter(({ type }) => type === 'document').map(({ name }) => name);
  const isOrnament = (file: DeliveredFile) => {
    const placed = place(file, sources);
    const takers = Array.isArray(placed) ? placed.map(({ source }) => source) : placed.candidates;
    if (takers.some((name) => documents.includes(name))) return false;
    if (OF_A_SIGNATURE.test(baseName(file.name))) return true;
    // One that fits no source may be a scan under its camera's name, if the contract takes documents.
    return takers.length > 0 ? takers.every((name) => fed.has(name)) : fed.size > 0 && documents.length === 0;
  };
  return new Set(pictures.filter(isOrnament));
}

/** The sources that each file feeds. One that feeds none has no entry. */
export type SourcesFed = Map<DeliveredFile, string[]>;

export function sourcesFed(files: DeliveredFile[], contract: { sources: SourceSlot[]; ignore?: string[] }): SourcesFed {
  const fed: SourcesFed = new Map();
  for (const { file, source } of placeFiles(files, contract.sources, contract.ignore).placements) {
    fed.set(file, [...(fed.get(file) ?? []), source]);
  }
  return fed;
}

function place(file: DeliveredFile, all: SourceSlot[]): Placement[] | Unplaced {
  if (file.feedback) {
    // Its sheets say where their rows belong. Only rows that no source takes any more need a place.
    const bySheet = placeSheets(file, all, []);
    if (bySheet.length > 0 || file.feedback.holds.length === 0) return bySheet;
    if (file.source === undefined) return { file, reason: 'no-match', candidates: [] };
  }
  if (file.source !== undefined) {
    const source = all.find(({ name }) => name === file.source);
    if (!source) return { file, reason: 'unknown-source', candidates: [] };
    const sheets = claimedSheets(file, source);
    return (sheets.length > 0 ? sheets : [undefined]).map((sheet) => ({ file, source: source.name, sheet }));
  }
  const sources = file.envelope === 'mail' ? all.filter(({ type }) => type === 'document') : all;
  const name = baseName(file.sent_as ?? file.name);
  const fitting = bestByName(name, sources);
  const named = fitting.length > 0 || file.envelope === 'mail' ? fitting : onlyTaker(name, sources);
  const bySheet = placeSheets(file, sources, named);
  const rest = named.filter(({ name }) => !bySheet.some(({ source }) => source === name));
  if (bySheet.length > 0) {
    // The source that the file is named after still gets a sheet that no other source claimed.
    const free = sheetsOf(file).filter((sheet) => !bySheet.some((placement) => placement.sheet === sheet));
    if (rest.length !== 1 || rest[0]!.sheet !== undefined || free.length === 0) return bySheet;
    return [...bySheet, { file, source: rest[0]!.name, sheet: free.length === 1 ? free[0] : undefined }];
  }
  // Each document source asks for records of its own kind, such as an invoice's head and its lines.
  const isShared = rest.length > 1 && rest.every(({ type }) => type === 'document');
  if (rest.length === 1 || isShared) return rest.map(({ name }) => ({ file, source: name }));
  return { file, reason: rest.length === 0 ? 'no-match' : 'tie', candidates: rest.map(({ name }) => name) };
}

/** A sheet that is named at upload is the only one to read. */
const sheetsOf = (file: DeliveredFile) =>
  file.options?.sheet === undefined || file.feedback ? (file.sheets ?? []) : [];

function placeSheets(file: DeliveredFile, sources: SourceSlot[], named: SourceSlot[]): Placement[] {
  const claims = sources
    .filter(({ type }) => type === 'table')
    .map((source) => ({ source, sheets: new Set(claimedSheets(file, source)) }));
  return sheetsOf(file).flatMap((sheet) => {
    const claimants = claims.filter(({ sheets }) => sheets.has(sheet)).map(({ source }) => source);
    const chosen = claimants.length > 1 ? claimants.filter((source) => named.includes(source)) : claimants;
    return chosen.map((source) => ({ file, source: source.name, sheet }));
  });
}

/** The sheet that the source's `sheet` names or, failing that, those that are named after the source. */
function claimedSheets(file: DeliveredFile, { name, sheet: wanted }: SourceSlot): string[] {
  const set = sheetsOf(file).filter((sheet) => wanted !== undefined && loosely(sheet) === loosely(wanted));
  return set.length > 0
    ? set
    : sheetsOf(file).filter((sheet) => isSheetOf(name, sheet) || loosely(sheet) === loosely(name));
}

const lowerCase = (name: string) => normalized(name).toLowerCase();
const loosely = (name: string) => lowerCase(name).trim().replace(/[\s-]/g, '_');

export const baseName = (name: string) => name.slice(name.lastIndexOf('/') + 1);

function nameFit(name: string, { name: source, match }: SourceSlot): number {
  if (match !== undefined) return globFit(lowerCase(match), lowerCase(name));
  return loosely(name).startsWith(loosely(source)) ? source.length : -1;
}

export const isNamedAfter = (file: string, source: SourceSlot) => nameFit(baseName(file), source) >= 0;

/** Of `ignore` and a source that both fit a file, the more exact one has it. */
function isIgnored(file: DeliveredFile, sources: SourceSlot[], ignore: string[]): boolean {
  if (ignore.length === 0 || file.source !== undefined) return false;
  const name = baseName(file.name);
  const spellings = [name, file.name].map(lowerCase);
  const fits = ignore.map(lowerCase).filter((glob) => spellings.some((each) => globFit(glob, each) >= 0));
  if (fits.length === 0) return false;
  if (fits.some((glob) => spellings.includes(glob))) return true;
  // `*.txt` says nothing of a file but its kind, and `*_old.txt` sets it apart from `stops.txt`.
  const isByKind = fits.every((glob) => /^\*(\.[^.]*)?$/.test(glob));
  const isTaker = (source: SourceSlot) => {
    if (source.match === undefined && loosely(name.replace(/\.[^.]*$/, '')) === loosely(source.name)) return true;
    return (isByKind && nameFit(name, source) >= 0) || lowerCase(source.match ?? '') === lowerCase(name);
  };
  return !sources.some(isTaker) && placeSheets(file, sources, []).length === 0;
}

function bestByName(name: string, sources: SourceSlot[]): SourceSlot[] {
  const fits = sources.map((source) => nameFit(name, source));
  const best = Math.max(...fits);
  return best < 0 ? [] : sources.filter((_, index) => fits[index] === best);
}

function onlyTaker(name: string, sources: SourceSlot[]): SourceSlot[] {
  // `raw.txt` is what a package calls a text, so a bare package needs no assignment.
  const takers = name === 'raw.txt' && sources.length > 1 ? sources.filter(({ type }) => type === 'document') : sources;
  return takers.length === 1 && (takers[0]!.match === undefined || name.startsWith('raw.')) ? takers : [];
}
