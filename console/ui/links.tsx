import { createLink, Link } from '@tanstack/react-router';
import { Plus } from 'lucide-react';
import type { ComponentProps } from 'react';
import { useMay } from '../api/user.ts';

export function SessionLink({ id }: { id: string }) {
  return (
    <Link to="/sessions/$id" params={{ id }} className="nowrap">
      <code>{id}</code>
    </Link>
  );
}

export function NewDeliveryLink({ contract }: { contract?: string }) {
  return (
    useMay('createSession') && (
      <Link to="/new" search={{ contract }} className="button primary">
        <Plus /> New delivery
      </Link>
    )
  );
}

/** One of several links, of which the view says which is current. The router's own guess misses defaults. */
export const TabLink = createLink(({ current, ...props }: ComponentProps<'a'> & { current: boolean }) => (
  <a {...props} aria-current={current || undefined} />
));
