// What a view shows instead of, or beside, its content.
import type { UseQueryResult } from '@tanstack/react-query';
import { CircleAlert, CircleCheck, Info, type LucideIcon, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { ApiError } from '../../protocol/index.ts';
import { Button } from './button.tsx';
import type { Tone } from './status.tsx';

const ICONS = { bad: CircleAlert, warn: TriangleAlert, good: CircleCheck, busy: Info, plain: Info };

interface NoticeProps {
  tone: Tone;
  icon?: LucideIcon;
  title?: string;
  /** Announces it when it appears. */
  alert?: boolean;
  actions?: ReactNode;
  children?: ReactNode;
}

export function Notice({ tone, icon: Icon = ICONS[tone], title, alert, actions, children }: NoticeProps) {
  return (
    <div className="notice" data-tone={tone} role={alert ? 'alert' : undefined}>
      <Icon />
      <p className="notice-text">
        {title && <strong>{title} </strong>}
        {children}
      </p>
      {actions && <div className="row">{actions}</div>}
    </div>
  );
}

type EmptyProps = Pick<NoticeProps, 'actions' | 'children'> & { icon: LucideIcon; title: string; tone?: Tone };

export function Empty({ icon: Icon, tone = 'plain', title, actions, children }: EmptyProps) {
  return (
    <div className="empty" data-tone={tone}>
      <Icon />
      <h2>{title}</h2>
      <p>{children}</p>
      <div className="row">{actions}</div>
    </div>
  );
}

export function Skeleton() {
  return (
    <div className="skeleton" role="status" aria-label="Loading">
      <i />
      <i />
      <i />
      <i />
      <i />
    </div>
  );
}

export function Failure({ error, retry }: { error: Error; retry: () => void }) {
  return (
    <Empty
      icon={CircleAlert}
      tone="bad"
      title="This could not be loaded"
      actions={<Button onPress={retry}>Try again</Button>}
    >
      {error.message}
    </Empty>
  );
}

/** Data that has come once stays on show while a later request fails. */
export function Loaded<Data>(props: { query: UseQueryResult<Data>; children: (data: Data) => ReactNode }) {
  const { data, error, refetch } = props.query;
  if (data === undefined) return error ? <Failure error={error} retry={refetch} /> : <Skeleton />;
  return (
    <>
      <OutOfDate error={error} />
      {props.children(data)}
    </>
  );
}

/** For a server that answers, but with a problem. The shell says so when it does not answer at all. */
export function OutOfDate({ error }: { error: Error | null }) {
  return (
    error instanceof ApiError && (
      <Notice tone="warn" title="This may be out of date." alert>
        {error.message}
      </Notice>
    )
  );
}

/** Until part of a known total is done, it shows only that work is going on. */
export function Meter({ label, done = 0, total }: { label: string; done?: number; total?: number }) {
  const percent = total && done ? Math.min(100, Math.round((100 * done) / total)) : undefined;
  return (
    <div className="meter" role="progressbar" aria-label={label} aria-valuenow={percent}>
      <div style={{ width: percent === undefined ? undefined : `${percent}%` }} />
    </div>
  );
}
