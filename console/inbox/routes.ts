import { createRoute, lazyRouteComponent } from '@tanstack/react-router';
import { getParentRoute } from '../shell/addresses.ts';

export const inboxPages = [
  createRoute({
    getParentRoute,
    path: '/inbox',
    component: lazyRouteComponent(() => import('./inbox-page.tsx'), 'InboxPage'),
  }),
] as const;
