import { ChevronFirst, ChevronLast, ChevronLeft, ChevronRight } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { grouped } from '../../domain/words.ts';
import { Button } from './button.tsx';

interface PageProps {
  title: string;
  /** Beside the title. */
  badges?: ReactNode;
  /** Under the title. */
  meta?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}

export function Page({ title, badges, meta, actions, children }: PageProps) {
  useEffect(() => {
    document.title = `${title} · Waybill`;
  }, [title]);
  return (
    <div className="page">
      <div className="page-head">
        <div className="stack tight">
          <div className="row">
            <h1>{title}</h1>
            {badges}
          </div>
          {meta && <div className="meta">{meta}</div>}
        </div>
        {actions && <div className="row">{actions}</div>}
      </div>
      {children}
    </div>
  );
}

export function Panel(props: { title?: ReactNode; note?: ReactNode; actions?: ReactNode; children: ReactNode }) {
  return (
    <section className="panel">
      {props.title && (
        <div className="panel-head">
          <h2 className="wrap">{props.title}</h2>
          {props.note && <span className="faint wrap">{props.note}</span>}
          {props.actions && <div className="row push">{props.actions}</div>}
        </div>
      )}
      {props.children}
    </section>
  );
}

/** A ref that scrolls its element into sight, once. */
export function reveal(element: Element | null) {
  element?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
}

/** What scrolls takes focus, so that the arrow keys can scroll it. */
export const scrollable = (label: string) => ({ role: 'group', 'aria-label': label, tabIndex: 0 });

interface TableProps {
  label: string;
  /** One that starts with `#` is over numbers, and one that starts with `~` is for screen readers only. */
  headings: string[];
  className?: string;
  children: ReactNode;
}

export function Table({ label, headings, className = '', children }: TableProps) {
  return (
    <div className="scroll" {...scrollable(label)}>
      <table className={`table ${className}`}>
        <thead>
          <tr>
            {headings.map((heading) => (
              <th key={heading} scope="col" className={heading.startsWith('#') ? 'number' : undefined}>
                <span className={heading.startsWith('~') ? 'unseen' : undefined}>{heading.replace(/^[#~]/, '')}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </div>
  );
}

export function Fact({ name, children }: { name: string; children: ReactNode }) {
  return (
    <>
      <dt>{name}</dt>
      <dd>{children}</dd>
    </>
  );
}

/** Where the last page starts. A new run can leave fewer pages than there were. */
export const lastPage = (total: number, size: number) => Math.max(0, Math.ceil(total / size) - 1) * size;

export function Pager(props: { offset: number; size: number; total: number; onMove: (offset: number) => void }) {
  const { offset, size, total, onMove } = props;
  const last = lastPage(total, size);
  const [atStart, atEnd] = [offset === 0, offset >= last];
  return (
    <div className="inline">
      <span className="faint nowrap">
        {grouped(Math.min(offset + 1, total))}–{grouped(Math.min(offset + size, total))} of {grouped(total)}
      </span>
      {total > size && (
        <span className="nowrap">
          <Button look="quiet" icon={ChevronFirst} label="First page" disabled={atStart} onPress={() => onMove(0)} />
          <Button
            look="quiet"
            icon={ChevronLeft}
            label="Previous page"
            disabled={atStart}
            onPress={() => onMove(Math.max(0, offset - size))}
          />
          <Button
            look="quiet"
            icon={ChevronRight}
            label="Next page"
            disabled={atEnd}
            onPress={() => onMove(offset + size)}
          />
          <Button look="quiet" icon={ChevronLast} label="Last page" disabled={atEnd} onPress={() => onMove(last)} />
        </span>
      )}
    </div>
  );
}
