import { Link } from '@tanstack/react-router';
import { CheckCheck, ChevronLeft, ChevronRight, Inbox, SearchX } from 'lucide-react';
import { useState } from 'react';
import type { SessionCounts, SessionFilter } from '../../domain/triage.ts';
import { POLL, useRead } from '../api/client.ts';
import { useStatus } from '../api/user.ts';
import { NoWorker } from '../session/notices.tsx';
import { Button } from '../ui/button.tsx';
import { Page } from '../ui/layout.tsx';
import { NewDeliveryLink } from '../ui/links.tsx';
import { Empty, Loaded } from '../ui/states.tsx';
import { filterOf, listRoute, scopeOf } from './filter.ts';
import { Filters, OpenById, ViewTabs } from './filter-bar.tsx';
import { SessionTable } from './session-table.tsx';

const PAGE = 50;

export function SessionsPage() {
  const search = listRoute.useSearch();
  const filter = filterOf(search);
  const counts = useRead('countSessions', scopeOf(search), { refetchInterval: POLL.idle }).data;
  const actions = (
    <>
      <OpenById />
      <NewDeliveryLink contract={search.contract} />
    </>
  );
  return (
    <Page title="Sessions" actions={actions}>
      {useStatus().worker_polling === false && <NoWorker />}
      <ViewTabs counts={counts} />
      <Filters counts={counts} />
      <Sessions key={JSON.stringify(filter)} filter={filter} counts={counts} />
    </Page>
  );
}

function Sessions({ filter, counts }: { filter: SessionFilter; counts?: SessionCounts }) {
  const [cursors, setCursors] = useState<string[]>([]);
  const page = useRead(
    'listSessions',
    { ...filter, limit: PAGE, cursor: cursors.at(-1) },
    { refetchInterval: POLL.idle },
  );
  const next = page.data?.next_cursor;
  const turn = (to: string[]) => {
    setCursors(to);
    scrollTo(0, 0);
  };
  return (
    <section className="panel" aria-label="Sessions">
      <Loaded query={page}>
        {({ sessions }) => (
          <SessionTable key={cursors.length} sessions={sessions} empty={<NoSessions counts={counts} />} />
        )}
      </Loaded>
      {(next || cursors.length > 0) && (
        <div className="panel-foot row">
          <span className="faint">Page {cursors.length + 1}</span>
          <span className="push" />
          <Button
            look="quiet"
            icon={ChevronLeft}
            disabled={cursors.length === 0}
            onPress={() => turn(cursors.slice(0, -1))}
          >
            Previous
          </Button>
          <Button look="quiet" disabled={!next} onPress={() => turn([...cursors, next!])}>
            Next <ChevronRight />
          </Button>
        </div>
      )}
    </section>
  );
}

const CALM = {
  needs_action: ['Nothing needs action', 'Deliveries with errors or warnings, and failed dispatches, appear here.'],
  ready_to_sign: ['Nothing is ready to sign', 'Deliveries that pass every check wait here for their sign-offs.'],
  all: ['No more sessions', ''],
  withdrawn: ['Nothing was withdrawn', 'Deliveries that were closed without an export appear here.'],
};

function NoSessions({ counts }: { counts?: SessionCounts }) {
  const { view = 'needs_action', ...narrowing } = listRoute.useSearch();
  if (Object.values(narrowing).some(Boolean)) {
    const clear = (
      <Link to="/" search={{ view }} className="button">
        Clear the filters
      </Link>
    );
    return (
      <Empty icon={SearchX} title="No session matches" actions={clear}>
        No session in this list fits all of the filters.
      </Empty>
    );
  }
  if (counts?.total === 0 && view !== 'withdrawn') {
    return (
      <Empty icon={Inbox} tone="busy" title="No deliveries yet" actions={<NewDeliveryLink />}>
        Each delivery becomes a session, which is checked against its contract, signed off and handed on.
      </Empty>
    );
  }
  return (
    <Empty icon={CheckCheck} tone="good" title={CALM[view][0]!}>
      {CALM[view][1]}
    </Empty>
  );
}
