// Checks what a person asks for, ties it to its rows and stores it for the `mend` command to name.
import { CodedError } from '../../../../domain/errors.ts';
import type { BlobRef } from '../../../../domain/files/files.ts';
import {
  type Authored,
  correctionId,
  inForce,
  MENDING_LIMITS,
  type Mending,
  type Save,
  tiesOf,
} from '../../../../domain/mending/mending.ts';
import type { MendRequest, SetAsideRequest } from '../../../../domain/mending/request.ts';
import type { SetAsidePreview } from '../../../../domain/mending/view.ts';
import { counted, grouped } from '../../../../domain/words.ts';
import type { JobContext } from '../../../base/job/index.ts';
import { editHasher, land, type RowAt, rowNumber, tieRows } from '../../../check/mend/index.ts';
import { type ArtifactStore, loadManifest } from '../../package/index.ts';
import { deliveredIn, landingIn, loadSaves } from '../../steps/index.ts';
import type { Dependencies } from '../dependencies.ts';
import { checkedEdits } from './edits.ts';
import { checkNotBuiltOn } from './lasting.ts';
import { checkedSetAsides, checkedWaiver } from './rows.ts';
import { badMending, type Seen, sourceOf } from './seen.ts';

interface SessionJob extends Pick<Seen, 'files'> {
  session: string;
  /** Of the run whose rows are meant. */
  manifest: BlobRef;
  mendings: BlobRef[];
}

export interface PreviewJob extends SessionJob {
  set_aside: SetAsideRequest[];
}

export interface MendJob extends SessionJob {
  corrections: BlobRef[];
  request: MendRequest;
  /** The person has seen the cells as that run has them. */
  isAsSeen: boolean;
  mayWaive: boolean;
  by: Authored & Pick<Save, 'command'>;
  /** The start of the ids of standing waivers, which no other session's may have. */
  standingId: string;
}

export interface Prepared {
  mendings: BlobRef[];
  /** The hashes of the corrections that are undone. */
  drops: string[];
  /** One for each standing waiver. They belong to the supplier and not to the session. */
  standing: Save[];
  ids: string[];
  /** What was done, in counts alone. */
  done: string[];
  /** Of the errors whose rows were to be set aside, those that stand on none. */
  errors_left: number;
}

async function openSeen({ storage }: Dependencies, input: SessionJob, undoes: string[] = []) {
  const { artifactsOf, openContract } = await storage();
  const artifactStore = artifactsOf(input.session);
  const manifest = await loadManifest(artifactStore, input.manifest);
  const tables = await deliveredIn(artifactStore, manifest);
  const saves = await loadSaves(artifactStore, input.mendings);
  const landing = land(
    saves.map((save, at) => (at === 0 ? { ...save, undoes: [...save.undoes, ...undoes] } : save)),
    tables,
  );
  const contract = await openContract(manifest.contract);
  return { saves, seen: { artifactStore, manifest, contract, tables, files: input.files, landing } satisfies Seen };
}

export async function prepareMending(
  dependencies: Dependencies,
  input: MendJob,
  context: JobContext,
): Promise<Prepared> {
  const { request, by } = input;
  const { saves, seen } = await openSeen(dependencies, input, request.undo);
  const { undoes, drops } = checkedUndos(saves, input);
  await checkNotBuiltOn(seen, undoes);
  let count = saves.reduce((sum, save) => sum + save.mendings.length, 0);
  const nextId = () => `m${++count}`;

  const shown = input.isAsSeen && undoes.length === 0 ? await landingIn(seen.artifactStore, seen.manifest) : undefined;
  const edits = checkedEdits(seen, request, nextId, shown);
  const { asides, errors_left } = await checkedSetAsides(seen, request.set_aside, nextId, context);
  const waivers = [];
  for (const [at, asked] of request.waivers.entries())
    waivers.push({ ...(await checkedWaiver(seen, asked)), id: asked.until ? `${input.standingId}${at}` : nextId() });

  const cells = edits.flatMap((edit) => edit.cells);
  const [aside, dependants] = [asides.flatMap(({ rows }) => rows), asides.flatMap((each) => each.dependants)];
  const named: RowAt[] = [...cells, ...aside, ...dependants, ...waivers.flatMap(({ rows = [] }) => rows)];
  checkRoom(saves, named.length);
  const { tables, tieOf } = tieRows(
    seen.tables,
    named,
    [...aside, ...dependants],
    (source) => sourceOf(seen, source).columns,
  );
  const editsOf = editHasher(seen.landing);
  const made: Mending[] = [
    ...edits.map(
      (edit): Mending => ({
        ...edit,
        kind: 'edit',
        cells: edit.cells.map((cell) => {
          const { delivered, column, isNumber, means } = cell;
          return { ...tieOf(cell), column: delivered.table().columns.indexOf(column), isNumber, means };
        }),
      }),
    ),
    ...asides.map(
      ({ id, rows, dependants }): Mending => ({
        id,
        kind: 'set-aside',
        rows: rows.map(tieOf),
        dependants: dependants.map((row) => ({ ...tieOf(row), of: row.of })),
      }),
    ),
    ...waivers.map(
      ({ rows, ...waiver }): Mending => ({
        ...waiver,
        kind: 'waive',
        rows: rows?.map((row) => ({ ...tieOf(row), edits: editsOf(row.delivered.folder, rowNumber(row)) })),
      }),
    ),
  ];
  const isStanding = (mending: Mending) => mending.kind === 'waive' && mending.until !== undefined;
  const own = made.filter((mending) => !isStanding(mending));
  return {
    mendings: await appended(seen.artifactStore, input.mendings, { ...by, tables, mendings: own, undoes }),
    drops,
    standing: made.filter(isStanding).map((waiver) => {
      return { ...by, tables: tiesOf(waiver).length > 0 ? tables : [], mendings: [waiver], undoes: [] };
    }),
    ids: made.map(({ id }) => id),
    done: [
      undoes.length > 0 && `undid ${counted(undoes.length, 'mending')}`,
      cells.length > 0 && `changed ${counted(cells.length, 'cell')}`,
      aside.length > 0 && `set aside ${counted(aside.length, 'row')}`,
      dependants.length > 0 && `with ${counted(dependants.length, 'dependent row')}`,
      waivers.length > 0 && `gave ${counted(waivers.length, 'waiver')}`,
    ].filter((part) => part !== false),
    errors_left,
  };
}

function checkedUndos(saves: Save[], { request, corrections, mayWaive }: MendJob) {
  const kinds = new Map<string, string>([
    ...inForce(saves).map(({ mending }) => [mending.id, mending.kind] as const),
    ...corrections.map((blob) => [correctionId(blob), 'correction'] as const),
  ]);
  const undoes = [...new Set(request.undo)];
  for (const id of undoes) {
    const kind = kinds.get(id);
    if (!kind) throw badMending(`There is no mending ${id}, or it has been undone already.`);
    if (!mayWaive && (kind === 'waive' || kind === 'correction'))
      throw new CodedError('forbidden', `Only a steward can undo ${kind === 'waive' ? 'a waiver' : 'a correction'}.`);
  }
  return {
    undoes,
    drops: corrections.filter((blob) => undoes.includes(correctionId(blob))).map(({ sha256 }) => sha256),
  };
}

function checkRoom(saves: Save[], more: number): void {
  const rowsOf = (mending: Mending) =>
    tiesOf(mending).length + (mending.kind === 'set-aside' ? mending.dependants.length : 0);
  const rows = inForce(saves).reduce((sum, { mending }) => sum + rowsOf(mending), more);
  if (more > 0 && rows > MENDING_LIMITS.rows)
    throw badMending(
      `The mendings of a delivery name at most ${grouped(MENDING_LIMITS.rows)} rows, and this would make ${grouped(rows)}. Send a new file instead.`,
    );
}

const SMALL_BYTES = 1 << 16;

/**
 * A save joins the blobs before it while those are small, or not much larger than it. So a session names few blobs
 * however often it is mended, and a small save does not write a large one again.
 */
async function appended(artifactStore: ArtifactStore, blobs: BlobRef[], save: Save): Promise<BlobRef[]> {
  let [kept, size] = [blobs.length, JSON.stringify(save).length];
  while (kept > 0 && blobs[kept - 1]!.bytes <= Math.max(SMALL_BYTES, size * 2)) size += blobs[--kept]!.bytes;
  const saves = [...(await loadSaves(artifactStore, blobs.slice(kept))), save];
  const { sha256, bytes } = await artifactStore.put('mendings.json', JSON.stringify(saves));
  return [...blobs.slice(0, kept), { sha256, bytes }];
}

const ROWS_SHOWN = 20;

export async function previewSetAside(
  dependencies: Dependencies,
  input: PreviewJob,
  context: JobContext,
): Promise<SetAsidePreview> {
  const { seen } = await openSeen(dependencies, input);
  const { asides, errors_left } = await checkedSetAsides(seen, input.set_aside, () => 'new', context);
  const tables = seen.tables.map((table) => {
    const own = (rows: RowAt[]) => rows.filter(({ delivered }) => delivered === table).map(rowNumber);
    const [rows, dependants] = [
      own(asides.flatMap((each) => each.rows)),
      own(asides.flatMap((each) => each.dependants)),
    ];
    const { source, file, sheet } = table;
    const first = { first_rows: rows.slice(0, ROWS_SHOWN), first_dependants: dependants.slice(0, ROWS_SHOWN) };
    return { source, file, sheet, rows: rows.length, dependants: dependants.length, ...first };
  });
  return { tables: tables.filter(({ rows, dependants }) => rows + dependants > 0), errors_left };
}
