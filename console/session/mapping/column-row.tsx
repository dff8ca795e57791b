import { CircleCheck, Lightbulb, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ColumnMapping, TableMapping } from '../../../domain/profile/mapping-view.ts';
import { counted, grouped, shortened } from '../../../domain/words.ts';
import { LongSelect } from '../../mapping/long-select.tsx';
import { kindOf, quotedList, spelledDay } from '../../mapping/words.ts';
import { Badge } from '../../ui/status.tsx';
import type { Heading } from './choices.ts';
import type { Tally } from './codes.ts';
import { SPELLED, waitsFor } from './examples.ts';
import type { Feed, Origin } from './plan.ts';

const OPEN = '';
export const ABSENT = 'none';

const CANDIDATES_SHOWN = 3;

export const Proposed = ({ origin }: { origin?: Origin }) =>
  origin === 'proposed' && (
    <Badge tone="busy" icon={Lightbulb}>
      Proposed
    </Badge>
  );

interface ColumnRowProps {
  column: ColumnMapping;
  feed: Feed;
  /** For an optional column that is open, the unused headings that could be it. */
  candidates?: Heading[];
  /** Absent while the choice is being counted. */
  tally?: Tally;
  table: TableMapping;
  labels: Map<number, string>;
  options: (readonly [string, string])[];
  onChoose: (heading: Heading | null) => void;
}

export function ColumnRow({ column, feed, candidates, tally, table, labels, options, onChoose }: ColumnRowProps) {
  const { heading, origin, alike = [] } = feed;
  const at = (position?: number) => table.headers.find((each) => each.position === position);
  const choose = (position: number) => onChoose({ header: at(position)!.header, position });
  const isDoubted = column.doubt !== undefined && origin === 'saved';
  const few = candidates && candidates.length <= CANDIDATES_SHOWN ? candidates : alike;
  const others = isDoubted ? column.proposals.filter(({ position }) => position !== heading?.position) : few;
  const isOpen = !heading && !column.unpivoted && (column.required || alike.length > 0 || candidates);
  const samples = at(heading?.position)?.samples ?? [];
  return (
    <li className="match" data-topic="column" data-state={isOpen ? 'open' : origin}>
      <div className="stack tight">
        <div className="row">
          <strong className="wrap">{column.column}</strong>
          <span className="small faint">
            {kindOf(column.type)}
            {!column.required && ', optional'}
          </span>
        </div>
        {column.description && <p className="soft wrap">{column.description}</p>}
        {column.example && <p className="small faint wrap">Such as {column.example}</p>}
      </div>
      <div className="stack tight">
        {column.unpivoted ? (
          <p className="soft">From the columns that become rows</p>
        ) : (
          <LongSelect
            bare
            label={`Your column for ${column.column}`}
            options={heading === undefined ? [[OPEN, 'Choose…'], ...options] : options}
            value={heading ? String(heading.position) : heading === null ? ABSENT : OPEN}
            onChange={(value) => (value === ABSENT ? onChoose(null) : choose(Number(value)))}
          />
        )}
        <div className="row samples">
          <Proposed origin={origin} />
          {samples.slice(0, 3).map((sample) => (
            <span key={sample} className="tag">
              {shortened(sample, 40)}
            </span>
          ))}
        </div>
      </div>
      <div className="stack tight">
        {isDoubted && (
          <Warning>
            This column no longer looks as it did: {column.doubt}. If it is still the right one, leave it.
          </Warning>
        )}
        {alike.length > 1 && (
          <Warning>
            {quotedList(alike.map(({ position }) => labels.get(position)!))} fit equally well. Which is it?
          </Warning>
        )}
        {candidates && <Warning>Is it one of your unused columns? If not, choose “Not in my file”.</Warning>}
        {others.length > 0 && (
          <div className="row">
            {others.map(({ position }) => (
              <button key={position} type="button" className="chip" onClick={() => choose(position)}>
                <b className="clip">{labels.get(position)}</b>
                <span className="clip">{at(position)?.samples[0]}</span>
              </button>
            ))}
          </div>
        )}
        {heading ? (
          <Outcome tally={tally} column={column} />
        ) : (
          column.required &&
          !column.unpivoted &&
          others.length === 0 && <Warning>The delivery needs this column.</Warning>
        )}
      </div>
    </li>
  );
}

export const Warning = ({ children }: { children: ReactNode }) => (
  <p className="entry toned" data-tone="warn">
    <TriangleAlert />
    <span>{children}</span>
  </p>
);

function Outcome({ tally, column }: { tally?: Tally; column: ColumnMapping }) {
  if (!tally?.readable) return <p className="faint">Counting…</p>;
  const { filled, allowed, empty } = tally.readable;
  if (filled === 0) return column.required ? <Warning>Every cell is empty.</Warning> : <p className="faint">Empty</p>;
  const blanks = empty > 0 ? `, ${grouped(empty)} empty` : '';
  const unread = tally.readings.find(({ value }) => value === null);
  const changed = tally.readings.find(({ text, value }) => value !== null && value !== text);
  return (
    <>
      {allowed === filled && !(column.required && empty > 0) ? (
        <p className="entry toned" data-tone="good">
          <CircleCheck />
          <span>{filled === 1 ? `1 cell reads${blanks}` : `All ${grouped(filled)} cells read${blanks}`}</span>
        </p>
      ) : (
        <Warning>{`${grouped(allowed)} of ${counted(filled, 'cell')} read${blanks}`}</Warning>
      )}
      {!tally.list && allowed < filled && unread && (
        <p className="small faint wrap example">
          {SPELLED.some((setting) => waitsFor(setting, column.type, tally))
            ? 'Say below how these are written.'
            : `“${shortened(unread.text, 40)}” does not.`}
        </p>
      )}
      {tally.codes.some(({ code }) => !code) && <p className="small faint example">Say below what your codes mean.</p>}
      {!tally.list && changed && (
        <p className="small faint wrap example">
          {shortened(changed.text, 40)} is read as {shortened(spelled(changed.value!, column.type), 40)}
        </p>
      )}
    </>
  );
}

function spelled(value: string, type: string): string {
  const [, year, month, day, time] = (type.startsWith('date') && /^(\d{4})-(\d\d)-(\d\d)(?:T(.*))?$/.exec(value)) || [];
  const date = year && spelledDay(Number(year), Number(month), Number(day));
  return date ? [date, time].filter(Boolean).join(', ') : value;
}
