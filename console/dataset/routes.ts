import { createRoute, lazyRouteComponent } from '@tanstack/react-router';
import * as z from 'zod';
import { getParentRoute, text, whole, yes } from '../shell/addresses.ts';

const selection = z.object({ supplier: text, period: text, as_of: text });

export const datasetPages = [
  createRoute({
    getParentRoute,
    path: '/datasets',
    component: lazyRouteComponent(() => import('./dataset-list.tsx'), 'DatasetList'),
  }),
  createRoute({
    getParentRoute,
    path: '/datasets/$contract',
    component: lazyRouteComponent(() => import('./browse-page.tsx'), 'BrowsePage'),
    validateSearch: selection.extend({ table: text, filters: text, sort: text, descending: yes, offset: whole(0) }),
  }),
  createRoute({
    getParentRoute,
    path: '/datasets/$contract/sql',
    component: lazyRouteComponent(() => import('./sql-page.tsx'), 'SqlPage'),
    validateSearch: selection.extend({ sql: text }),
  }),
];
