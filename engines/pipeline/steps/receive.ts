// The step to `received`: each delivered file gets a folder in the package, and the delivery must be whole.

import type { DeliveredFile, Placement, Unplaced } from '../../../domain/files/files.ts';
import { placeFiles } from '../../../domain/files/placement.ts';
import { groupBy } from '../../../domain/group-by.ts';
import { tableName } from '../../../domain/run/account.ts';
import type { Finding } from '../../../domain/run/finding.ts';
import { copyHashed } from '../../base/hash/index.ts';
import type { Source } from '../../contract/model/index.ts';
import { type Artifact, isIntact, type Manifest } from '../package/index.ts';
import { MENDINGS, WAIVERS } from './mended.ts';
import { madeBy, type Pass, type Task } from './pass.ts';

/** A file, or one sheet of it, as the source that it went to. */
export interface Slot extends Omit<Placement, 'source'> {
  source: Source;
  folder: string;
  raw: Artifact;
  /** Where `raw` lies. The sheets of a workbook that go to one source share the copy in the folder of the first. */
  rawFolder: string;
  /** The workbook's sheets that went to no source, and that no newer file replaces. */
  unread?: string[];
}

export interface ReceiveSummary {
  source: string;
  type: Source['type'];
  file: string;
  sheet?: string;
}

export interface MatchSummary {
  omissions: string[];
}

export const MATCH = 'match';
export const CORRECTIONS = 'corrections';
const MAPPINGS = 'mappings';

export const mappingsIn = ({ tasks }: Manifest) => tasks.find(({ id }) => id === MAPPINGS)?.artifacts ?? [];

export const placedIn = ({ files, contract }: Pass) => placeFiles(files, contract.sources, contract.ignore);

function rawOf(folder: string, { name, sha256, bytes }: DeliveredFile): Artifact {
  const extension = /\.([a-z0-9]{1,8})$/i.exec(name)?.[1]?.toLowerCase() ?? 'txt';
  return { name: `${folder}/raw.${extension}`, sha256, bytes };
}

/** Most rounds of a pass ask for them. */
const slotsByPass = new WeakMap<Pass, Slot[]>();

const slotsOf = (pass: Pass) => slotsByPass.get(pass) ?? slotsByPass.set(pass, findSlots(pass)).get(pass)!;

function findSlots(pass: Pass): Slot[] {
  const { placements } = placedIn(pass);
  const whole = placedIn({ ...pass, files: pass.files.map((file) => ({ ...file, except: undefined })) });
  const claimed = new Set(whole.placements.map(({ file, sheet }) => tableName({ file: file.name, sheet })));
  const unreadIn = new Map(
    pass.files.map((file) => [
      file,
      file.sheets?.filter((sheet) => !claimed.has(tableName({ file: file.name, sheet }))),
    ]),
  );
  const bySource = groupBy(placements, ({ source }) => source);
  return pass.contract.sources.flatMap((source) => {
    const rawFolders = new Map<DeliveredFile, string>();
    return (bySource.get(source.name) ?? []).map((placement, index, all) => {
      const { file } = placement;
      const folder = `sources/${source.name}${all.length > 1 ? `/${index + 1}` : ''}`;
      const rawFolder = rawFolders.get(file) ?? folder;
      rawFolders.set(file, rawFolder);
      return { ...placement, unread: unreadIn.get(file), source, folder, rawFolder, raw: rawOf(rawFolder, file) };
    });
  });
}

/** The slots of one type whose file has been received whole. */
export const receivedSlots = (pass: Pass, type: Source['type']) =>
  slotsOf(pass).filter(
    ({ source, rawFolder, raw }) => source.type === type && madeBy(pass, `${rawFolder}/receive`, raw.name),
  );

export function looseFiles(pass: Pass, slots = slotsOf(pass)) {
  const placed = new Set(slots.map(({ file }) => file));
  return pass.files
    .filter((file) => !placed.has(file))
    .map((file, index) => ({ file, folder: `delivery/${index + 1}`, raw: rawOf(`delivery/${index + 1}`, file) }));
}

export function receiveTasks(pass: Pass): Task[] {
  const slots = slotsOf(pass);
  const ignored = new Set(placedIn(pass).ignored);
  return [
    ...slots.map(({ file, sheet, source, folder, rawFolder, raw }): Task => {
      const summary: ReceiveSummary = { source: source.name, type: source.type, file: file.name, sheet };
      if (folder === rawFolder) return { ...receiveTask(pass, folder, file, raw, summary), folder };
      // A further sheet is no evidence of its own: it is received if the copy that it shares is.
      return { id: `${folder}/receive`, folder, inputs: [raw], settings: summary, act: async () => summary };
    }),
    // Envelopes and files that fit no source are kept too, as they were delivered.
    ...looseFiles(pass, slots).map(({ file, folder, raw }) => {
      // A file that is not needed need not open either.
      return receiveTask(pass, folder, ignored.has(file) ? { ...file, problem: undefined } : file, raw);
    }),
    ...keepingTask(CORRECTIONS, pass.corrections),
    ...keepingTask(MAPPINGS, pass.mappings),
    ...keepingTask(MENDINGS, pass.mendings),
    ...standingTask(pass),
    matchTask(pass),
  ];
}

const error = (rule: string, message: string, place: Pick<Finding, 'file' | 'source'>): Finding => {
  return { stage: 'parsed', rule, severity: 'error', message, ...place };
};

function receiveTask(pass: Pass, folder: string, file: DeliveredFile, raw: Artifact, summary?: ReceiveSummary): Task {
  const place = { source: summary?.source, file: file.name };
  return {
    id: `${folder}/receive`,
    inputs: [],
    settings: { raw, place, sheet: summary?.sheet, problem: file.problem },
    async act({ put, keep, report }) {
      const original = pass.original?.(file);
      if (original !== undefined) put(raw.name, (draft) => copyHashed(draft, original));
      else if (await isIntact(pass.artifactStore, raw)) keep(raw);
      else report(error('file.damaged', `${file.name} is missing or damaged in the store. Upload it again`, place));
      if (file.problem !== undefined) report(error('file.unreadable', file.problem, place));
      return summary;
    },
  };
}

/** Corrections, mappings and mendings are inputs like the files, so the package holds them too. */
function keepingTask(id: string, artifacts: Artifact[]): Task[] {
  const act: Task['act'] = async ({ keep }) => artifacts.forEach(keep);
  return artifacts.length === 0 ? [] : [{ id, inputs: [], settings: artifacts, act }];
}

/** Standing waivers live in the database, so the manifest pins them. */
const standingTask = ({ waivers }: Pass): Task[] =>
  waivers.length === 0 ? [] : [{ id: WAIVERS, inputs: [], settings: waivers, act: async () => waivers }];

function matchTask(pass: Pass): Task {
  const { unplaced, absent } = placedIn(pass);
  const names = pass.contract.sources.map(({ name }) => name);
  const findings = [
    // A file that cannot be opened has its own error, which is the cause.
    ...unplaced
      .filter(({ file }) => file.problem === undefined)
      .map((each) => error('file.unmatched', unplacedMessage(each, names), { file: each.file.name })),
    ...absent
      .filter(({ required }) => required)
      .map(({ name, match }) => {
        const fitting = match === undefined ? `starts with "${name}"` : `fits ${match}`;
        const message = `The required source ${name} has no file. Send one whose name ${fitting}, or assign one to it`;
        return error('source.missing', message, { source: name });
      }),
  ];
  const summary: MatchSummary = { omissions: absent.filter(({ required }) => !required).map(({ name }) => name) };
  return {
    id: MATCH,
    inputs: [],
    settings: { findings, summary },
    async act({ report }) {
      findings.forEach(report);
      return summary;
    },
  };
}

function unplacedMessage({ file, reason, candidates }: Unplaced, sources: string[]): string {
  const cause = {
    'no-match': `fits none of the sources (${sources.join(', ')})`,
    tie: `fits ${candidates.join(' and ')} equally well`,
    'unknown-source': `is assigned to ${file.source}, which is not one of the sources (${sources.join(', ')})`,
  }[reason];
  return `${file.name} ${cause}. Assign it to a source, rename it or remove it`;
}
