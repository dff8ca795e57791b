import { createRoute, lazyRouteComponent } from '@tanstack/react-router';
import * as z from 'zod';
import { SLOT_STATUSES } from '../../domain/programme/board.ts';
import { getParentRoute, lenient, text, whole } from '../shell/addresses.ts';

export const programmePages = [
  createRoute({
    getParentRoute,
    path: '/contracts/$name/board',
    component: lazyRouteComponent(() => import('./board-page.tsx'), 'BoardPage'),
    remountDeps: ({ params }) => params.name,
    validateSearch: z.object({
      to: text,
      periods: whole(1),
      search: text,
      status: lenient(z.enum([...SLOT_STATUSES, 'blocked'])),
      offset: whole(0),
    }),
  }),
];
