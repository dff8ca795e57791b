import { join } from 'node:path';
import { dateOfEpochDay, isoDate } from '../../engines/base/values/index.ts';
import { writeCsv } from '../workloads/workload.ts';
import { type GrowthFault, writeContract } from './fault.ts';

const RULES = {
  all: 'Stay.all(o, o.room != room || o.id == id || o.ends < starts || o.starts > ends)',
  count: 'Stay.filter(o, o.starts <= ends && o.ends >= starts && o.room == room).size() == 1',
  nested: '!Stay.filter(o, o.room == room && o != self).exists(o, !(o.ends < starts || o.starts > ends))',
};
/** Multiplying by a prime puts the rows out of order. */
const STRIDE = 7919;

/** Stays that follow one another in each room, and three ways to say that none may overlap. */
function overlaps(name: string, roomsFor: (rows: number) => number): GrowthFault {
  return {
    name,
    size: 12_000,
    unit: 'rows',
    write(folder, size) {
      const rooms = roomsFor(size);
      const rows = Array.from({ length: size }, (_, row) => {
        const id = (row * STRIDE) % size;
        const first = Math.floor(id / rooms) * 3;
        return [`S${id}`, `R${id % rooms}`, isoDate(dateOfEpochDay(first)), isoDate(dateOfEpochDay(first + 2))];
      });
      const stays = join(folder, 'stays.csv');
      writeCsv(stays, ['id', 'room', 'starts', 'ends'], rows);
      const fields = { id: {}, room: {}, starts: { type: 'date' }, ends: { type: 'date' } };
      const contract = writeContract(folder, {
        sources: { stays: { type: 'table' } },
        entities: { Stay: { key: ['id'], fields } },
        transformers: { stays: { from: 'stays', to: 'Stay' } },
        rules: Object.fromEntries(Object.entries(RULES).map(([rule, assert]) => [rule, { for: 'Stay', assert }])),
      });
      return [contract, stays];
    },
  };
}

export const overlapsInOneGroup = overlaps('Overlapping periods in one group', () => 1);
export const overlapsInManyGroups = overlaps('Overlapping periods in groups of ten', (rows) => Math.ceil(rows / 10));
