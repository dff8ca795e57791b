import { createRoute, lazyRouteComponent } from '@tanstack/react-router';
import * as z from 'zod';
import { getParentRoute, lenient, text } from '../shell/addresses.ts';

export const contractPages = [
  createRoute({
    getParentRoute,
    path: '/contracts',
    component: lazyRouteComponent(() => import('./contract-list.tsx'), 'ContractList'),
  }),
  createRoute({
    getParentRoute,
    path: '/contracts/$name',
    component: lazyRouteComponent(() => import('./contract-page.tsx'), 'ContractPage'),
    validateSearch: z.object({ version: text }),
  }),
  createRoute({
    getParentRoute,
    path: '/contracts/$name/archive',
    component: lazyRouteComponent(() => import('./archive-page.tsx'), 'ArchivePage'),
  }),
  createRoute({
    getParentRoute,
    path: '/contracts/$name/catalogs/$catalog',
    component: lazyRouteComponent(() => import('./catalog/catalog-page.tsx'), 'CatalogPage'),
    validateSearch: z.object({ version: text }),
    remountDeps: ({ params }) => params,
  }),
  createRoute({
    getParentRoute,
    path: '/draft',
    component: lazyRouteComponent(() => import('./draft-page.tsx'), 'DraftPage'),
    validateSearch: z.object({
      contract: text,
      restore: text,
      view: lenient(z.enum(['samples', 'difference'])),
      backtest: text,
    }),
    remountDeps: ({ search }) => search.contract,
  }),
];
