// Each input at a size and at ten times that size. `--rows 2` doubles both.
import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { measure, printTable, WAYBILL } from '../measure.ts';
import { combiningMarks } from './combining-marks.ts';
import type { GrowthFault } from './fault.ts';
import { joinedFiles } from './joined-files.ts';
import { manyTables } from './many-tables.ts';
import { overlapsInManyGroups, overlapsInOneGroup } from './overlaps.ts';
import { siblings } from './siblings.ts';

const FAULTS: GrowthFault[] = [
  // One for each file of this folder.
  ...joinedFiles,
  siblings,
  overlapsInOneGroup,
  overlapsInManyGroups,
  ...manyTables,
  combiningMarks,
];

async function timeAt(fault: GrowthFault, size: number, parent: string) {
  const folder = mkdtempSync(join(parent, 'growth-'));
  const input = await fault.write(folder, size);
  return measure([...WAYBILL, 'check', ...input, '--out', join(folder, 'package')], { codes: [fault.exitCode ?? 0] });
}

export async function measureGrowth(folder: string, scale: number): Promise<void> {
  const rows: string[][] = [];
  for (const fault of FAULTS) {
    const size = Math.round(fault.size * scale);
    const [small, large] = [await timeAt(fault, size, folder), await timeAt(fault, size * 10, folder)];
    const compared = (figure: 'seconds' | 'megabytes', digits: number) => [
      `${small[figure].toFixed(digits)} → ${large[figure].toFixed(digits)}`,
      `${(large[figure] / small[figure]).toFixed(1)}×`,
    ];
    const sizes = `${size.toLocaleString('en')} → ${(size * 10).toLocaleString('en')} ${fault.unit}`;
    rows.push([fault.name, sizes, ...compared('seconds', 2), ...compared('megabytes', 0)]);
  }
  printTable('Growth at ten times the size', ['Input', 'Size', 'Time (s)', 'Ratio', 'Memory (MB)', 'Ratio'], rows);
}
