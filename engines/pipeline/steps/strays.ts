// A file that fits no source by its name is read all the same, to propose a source for it.
import type { Layout } from '../../../domain/profile/profile.ts';
import type { Table } from '../../base/table/index.ts';
import type { Contract } from '../../contract/model/index.ts';
import { proposeSources } from '../../read/propose/index.ts';
import { encodeTable, readWithAccount } from '../../read/tables/index.ts';
import { openArtifact } from '../package/index.ts';
import { confirmedColumns, proposalsFor } from './looks.ts';
import { madeBy, type Pass, type Task } from './pass.ts';
import { pinOf } from './profile.ts';
import { limitedReading } from './reading-limit.ts';
import { looseFiles, placedIn } from './receive.ts';
import { type ParseSummary, UNMAPPED } from './tables.ts';

export interface StraySummary extends Pick<ParseSummary, 'heading' | 'settings' | 'pins' | 'proposals'> {
  file: string;
  /** Why it is no table. */
  problem?: string;
}

const tableSources = ({ sources }: Contract) => sources.filter((source) => source.type === 'table');

export function sourcesFor(table: Table, contract: Contract, layouts: Layout[]) {
  const sources = tableSources(contract);
  const earlier = new Map(sources.map(({ name }) => [name, confirmedColumns(layouts, name)]));
  return proposeSources(table, sources, { catalogs: contract.catalogs, earlier });
}

export function strayTasks(pass: Pass): Task[] {
  const { contract, profile } = pass;
  const unplaced = new Set(placedIn(pass).unplaced.map(({ file }) => file));
  if (unplaced.size === 0 || tableSources(contract).length === 0) return [];
  return looseFiles(pass)
    .filter(
      ({ file, folder, raw }) => unplaced.has(file) && !file.envelope && madeBy(pass, `${folder}/receive`, raw.name),
    )
    .map(({ file, folder, raw }) => ({
      id: `${folder}/look`,
      preparatory: true,
      inputs: [raw],
      settings: [contract.version, file.name, file.options, profile.layouts],
      async act({ put }): Promise<StraySummary> {
        const problems: string[] = [];
        const [content, from] = [
          await openArtifact(pass.artifactStore, raw),
          { file: file.name, options: file.options },
        ];
        const reading = await limitedReading(pass.context, file.name, () =>
          readWithAccount(content, from, ({ message }) => problems.length === 0 && problems.push(message)),
        );
        if (!reading) return { file: file.name, problem: problems[0] };
        const { table, heading, settings } = reading;
        put(`${folder}/${UNMAPPED}`, encodeTable(table));
        const [best] = sourcesFor(table, contract, profile.layouts);
        const source = tableSources(contract).find(({ name }) => name === best?.source);
        const proposals = source && proposalsFor(table, source, { columns: new Map() }, contract, profile.layouts);
        return { file: file.name, heading, settings, proposals, pins: profile.layouts.map(pinOf) };
      },
    }));
}
