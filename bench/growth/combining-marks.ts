import { join } from 'node:path';
import { writeCsv } from '../workloads/workload.ts';
import { type GrowthFault, writeContract } from './fault.ts';

/** Accents above and below a letter in turn, which normalization must put in order. */
export const combiningMarks: GrowthFault = {
  name: 'A cell of combining marks',
  size: 40_000,
  unit: 'marks',
  write(folder, marks) {
    const notes = join(folder, 'notes.csv');
    writeCsv(notes, ['id', 'text'], [['N1', `a${'\u0301\u0323'.repeat(marks / 2)}`]]);
    const contract = writeContract(folder, {
      sources: { notes: { type: 'table' } },
      entities: { Note: { key: ['id'], fields: { id: {}, text: {} } } },
      transformers: { notes: { from: 'notes', to: 'Note' } },
    });
    return [contract, notes];
  },
};
