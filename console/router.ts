// The console's addresses. Whatever a person has chosen to look at is in one, so that it can be sent to another.
import { createRoute, createRouter, lazyRouteComponent } from '@tanstack/react-router';
import * as z from 'zod';
import { HEALTHS } from '../domain/session/health.ts';
import { STAGES } from '../domain/session/stages.ts';
import { contractPages } from './contracts/routes.ts';
import { datasetPages } from './dataset/routes.ts';
import { FrontPage } from './home/home-page.tsx';
import { homePages } from './home/routes.ts';
import { inboxPages } from './inbox/routes.ts';
import { mailPages } from './mail/routes.ts';
import { programmePages } from './programme/routes.ts';
import { reviewPages } from './review/routes.ts';
import { TABS } from './session/context.ts';
import { VIEWS } from './sessions/filter.ts';
import { getParentRoute, lenient, root, text, whole, yes } from './shell/addresses.ts';
import { Crashed, NotFound } from './shell/shell.tsx';

const searched = z.object({ search: text, offset: whole(0) });

const pages = [
  createRoute({
    getParentRoute,
    path: '/',
    component: FrontPage,
    validateSearch: z.object({
      view: lenient(z.enum(VIEWS)),
      health: lenient(z.enum(HEALTHS)),
      contract: text,
      supplier: text,
      cause: text,
      overdue: yes,
      stage: lenient(z.enum(STAGES)),
      search: text,
      sort: text,
      order: lenient(z.enum(['asc', 'desc'])),
    }),
  }),
  createRoute({
    getParentRoute,
    path: '/new',
    component: lazyRouteComponent(() => import('./upload/new-delivery.tsx'), 'NewDelivery'),
    validateSearch: z.object({ contract: text, supplier: text, period: text }),
  }),
  createRoute({
    getParentRoute,
    path: '/sessions/$id',
    component: lazyRouteComponent(() => import('./session/session-page.tsx'), 'SessionPage'),
    remountDeps: ({ params }) => params.id,
    validateSearch: z.object({
      tab: lenient(z.enum(TABS)),
      run: whole(1),
      rule: text,
      severity: lenient(z.enum(['error', 'warning'])),
      finding: whole(1),
      rules: lenient(z.literal('all')),
      entity: text,
      offset: whole(0),
      node: text,
      file: text,
      at: whole(0),
      from: whole(1),
      to: whole(1),
      source: text,
      sheet: text,
      row: whole(1),
      column: text,
      search: text,
      faulty: yes,
    }),
  }),
  createRoute({
    getParentRoute,
    path: '/causes',
    component: lazyRouteComponent(() => import('./triage/causes-page.tsx'), 'CausesPage'),
    validateSearch: z.object({ rerun: text }),
  }),
  ...contractPages,
  ...programmePages,
  ...datasetPages,
  ...reviewPages,
  ...inboxPages,
  ...mailPages,
  ...homePages,
  createRoute({
    getParentRoute,
    path: '/suppliers',
    component: lazyRouteComponent(() => import('./suppliers/suppliers-page.tsx'), 'SuppliersPage'),
    validateSearch: searched,
  }),
  createRoute({
    getParentRoute,
    path: '/suppliers/$id',
    component: lazyRouteComponent(() => import('./suppliers/supplier-page.tsx'), 'SupplierPage'),
    remountDeps: ({ params }) => params.id,
  }),
  createRoute({
    getParentRoute,
    path: '/people',
    component: lazyRouteComponent(() => import('./people/people-page.tsx'), 'PeoplePage'),
    validateSearch: searched,
  }),
  createRoute({
    getParentRoute,
    path: '/people/$id',
    component: lazyRouteComponent(() => import('./people/person-page.tsx'), 'PersonPage'),
    remountDeps: ({ params }) => params.id,
  }),
];

export const router = createRouter({
  routeTree: root.addChildren(pages),
  defaultNotFoundComponent: NotFound,
  defaultErrorComponent: Crashed,
  scrollRestoration: true,
  // The default reads parameters as JSON, which would turn the supplier `0042` into a number.
  parseSearch: (query) => Object.fromEntries(new URLSearchParams(query)),
  stringifySearch(search) {
    const query = String(new URLSearchParams(Object.entries(search).filter(([, value]) => value !== undefined)));
    return query && `?${query}`;
  },
});

declare module '@tanstack/react-router' {
  interface Register {
    router: typeof router;
  }
}
