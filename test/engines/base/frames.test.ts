import { randomBytes, randomUUID } from 'node:crypto';
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { openStore } from '../../../adapters/store/index.ts';
import {
  areFramesWhole,
  chunksOf,
  frameOf,
  framesIn,
  joinFrames,
  rangeOf,
  sizeOf,
} from '../../../engines/base/bytes/index.ts';
import { sha256, writeHashed } from '../../../engines/base/hash/index.ts';
import {
  FindingsWriter,
  findingsNames,
  isIntact,
  joinedFindings,
  openArtifact,
  readBlob,
} from '../../../engines/pipeline/package/index.ts';
import { blobKeys, sessionArtifacts } from '../../../storage/sessions/artifacts.ts';
import { fileOfBlob } from '../../support/blobs.ts';
import { scratch } from '../../support/scratch.ts';

async function session() {
  const path = scratch();
  const store = await openStore({ kind: 'folder', path });
  return { store, artifacts: sessionArtifacts(store, 's'), fileOf: (blob) => fileOfBlob(path, 's', blob) };
}

it('reads any range of a framed file, alone or after other bytes, as it was written', async () => {
  const folder = scratch();
  const given = [fc.array(fc.uint8Array({ maxLength: 40 })), fc.integer({ min: 1, max: 64 }), fc.nat(300), fc.nat(300)];
  const property = fc.asyncProperty(...given, async (chunks, frameBytes, start, end) => {
    const path = join(folder, randomUUID());
    const plain = Buffer.concat(chunks);
    expect(await writeHashed({ path, frameBytes }, chunks)).toEqual({ sha256: sha256(plain), bytes: plain.length });
    const frames = framesIn('x', path);
    writeFileSync(`${path}.uneven`, Buffer.concat(joinFrames(chunks.map(frameOf))));
    for (const [source, whole] of [
      [frames, plain],
      [framesIn('x', `${path}.uneven`), plain],
      [[plain, frames, frames], Buffer.concat([plain, plain, plain])],
    ]) {
      expect(sizeOf(source)).toBe(whole.length);
      expect(rangeOf(source, start, end)).toEqual(whole.subarray(start, end));
      expect(await buffer(chunksOf(source, start, end))).toEqual(whole.subarray(start, end));
    }
  });
  await fc.assert(property, { numRuns: 40 });
});

it('notices any byte that is flipped or cut off, and heals when the blob is written again', async () => {
  const { artifacts, fileOf } = await session();
  const text = 'id,name\n1,Ada\n';
  const blob = await artifacts.put('raw.csv', text);
  const stored = readFileSync(fileOf(blob));
  for (const at of stored.keys()) {
    for (const damaged of [stored.subarray(0, at), stored.with(at, stored[at] ^ 1)]) {
      writeFileSync(fileOf(blob), damaged);
      expect(await areFramesWhole(fileOf(blob))).toBe(false);
      await expect(openArtifact(artifacts, blob).then(rangeOf)).rejects.toMatchObject({ code: 'package.damaged' });
    }
  }
  expect(await isIntact(artifacts, blob)).toBe(false);
  await artifacts.put('raw.csv', text);
  expect(await isIntact(artifacts, blob)).toBe(true);
});

it('compresses a blob only if that can save a block of the disk', async () => {
  const { artifacts, fileOf } = await session();
  for (const [length, stored] of [
    [3900, 3900],
    [3901, 0],
  ]) {
    const blob = await artifacts.put('raw.csv', 'a'.repeat(length));
    expect(statSync(fileOf(blob)).size - stored).toSatisfy((rest) => rest > 0 && rest < 196);
    expect(String(await readBlob(artifacts, blob, 'raw.csv'))).toBe('a'.repeat(length));
  }
});

it('keeps only what a blob adds to those that it begins with', async () => {
  const { artifacts, fileOf } = await session();
  const plain = randomBytes(200_000);
  const first = await artifacts.put('graph.ttl', [plain]);
  const head = [{ ...first, content: await openArtifact(artifacts, first) }];
  expect(await artifacts.put('same', { head, rest: [] })).toEqual({ ...first, name: 'same' });
  const longer = await artifacts.put('longer', { head, rest: 'more' });
  expect(longer.sha256).toBe(sha256(Buffer.concat([plain, Buffer.from('more')])));
  expect(statSync(fileOf(longer)).size).toBeLessThan(300);
  expect((await readBlob(artifacts, longer, 'longer')).length).toBe(200_004);

  writeFileSync(fileOf(first), '');
  expect(await isIntact(artifacts, longer)).toBe(false);
});

it('keeps the findings of a run once, and gives them as the lines of its tasks', async () => {
  const { artifacts, fileOf } = await session();
  const writer = new FindingsWriter();
  const findings = Array.from({ length: 3000 }, (_, row) => ({ rule: `r${row % 2}`, severity: 'error', row }));
  for (const finding of findings) writer.add(finding);
  const byRule = findings.toSorted((one, other) => one.rule.localeCompare(other.rule));
  const lines = byRule.map((finding) => `${JSON.stringify(finding)}\n`).join('');
  const own = await artifacts.put(findingsNames('task').blocks, writer.finish().blocks);
  const ofOldRelease = await artifacts.put('work/old.findings.jsonl', '{"rule":"old"}\n');
  const joined = async (...files) => artifacts.put('findings.jsonl', await joinedFindings(artifacts, files));
  expect((await readBlob(artifacts, await joined(own), 'x')).toString()).toBe(lines);
  const whole = await joined(ofOldRelease, own);
  expect((await readBlob(artifacts, whole, 'x')).toString()).toBe(`{"rule":"old"}\n${lines}`);
  expect(statSync(fileOf(whole)).size).toBeLessThan(400);

  writeFileSync(fileOf(own), readFileSync(fileOf(own)).fill(0, 20, 30));
  expect(await isIntact(artifacts, whole)).toBe(false);
});

it('reads a plain blob as it is, even if it holds the bytes of a framed file', async () => {
  const { store, artifacts, fileOf } = await session();
  const framed = readFileSync(fileOf(await artifacts.put('raw.csv', 'text')));
  const blob = { sha256: sha256(framed), bytes: framed.length };
  await store.write(blobKeys('s', blob).plain, framed);
  expect(await readBlob(artifacts, blob, 'raw.csv')).toEqual(framed);
});
