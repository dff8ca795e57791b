// Gathers a task's findings by rule. They come in any order and may be millions, so each block of lines is packed as
// soon as it is full, and takes about a dozen bytes for each finding from then on.
import type { Finding, Severity } from '../../../domain/run/finding.ts';
import { type Frame, frameOf, joinFrames } from '../../base/bytes/index.ts';
import { FINDINGS_PER_BLOCK, type FindingGroup } from './findings-file.ts';
import { JsonLines } from './json-lines.ts';

const COUNTED_VALUES = 1000;
const TOP_VALUES = 5;

interface OpenGroup {
  first: Finding;
  count: number;
  values: Map<string, { value: string; count: number }>;
  blocks: Frame[];
  lines: JsonLines;
}

export class FindingsWriter {
  errors = 0;
  warnings = 0;
  private readonly groups: OpenGroup[] = [];
  private readonly byRule: Record<Severity, Map<string, OpenGroup>> = { error: new Map(), warning: new Map() };

  add(finding: Finding): void {
    const { severity, rule, value } = finding;
    if (severity === 'error') this.errors++;
    else this.warnings++;
    const group = this.byRule[severity].get(rule) ?? this.open(finding);
    if (value !== undefined) {
      const counted = group.values.get(value);
      if (counted) counted.count++;
      else if (group.values.size < COUNTED_VALUES) group.values.set(value, { value, count: 1 });
    }
    group.lines.add(finding);
    if (++group.count % FINDINGS_PER_BLOCK === 0) closeBlock(group);
  }

  finish(): { blocks: Buffer[]; index: FindingGroup[] } {
    let offset = 0;
    const index = this.groups.map((group) => {
      closeBlock(group);
      const { first, count } = group;
      const offsets = [offset];
      for (const block of group.blocks) {
        offset += block.plainBytes;
        offsets.push(offset);
      }
      const values = [...group.values.values()].sort((one, other) => other.count - one.count).slice(0, TOP_VALUES);
      return { stage: first.stage, rule: first.rule, severity: first.severity, count, first, values, offsets };
    });
    return { blocks: joinFrames(this.groups.flatMap((group) => group.blocks)), index };
  }

  private open(first: Finding): OpenGroup {
    const group: OpenGroup = { first, count: 0, values: new Map(), blocks: [], lines: new JsonLines() };
    this.groups.push(group);
    this.byRule[first.severity].set(first.rule, group);
    return group;
  }
}

function closeBlock(group: OpenGroup): void {
  const lines = group.lines.take();
  if (lines.length > 0) group.blocks.push(frameOf(lines));
}
