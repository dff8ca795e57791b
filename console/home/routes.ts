import { createRoute, lazyRouteComponent } from '@tanstack/react-router';
import * as z from 'zod';
import { getParentRoute, text } from '../shell/addresses.ts';

export const homePages = [
  createRoute({
    getParentRoute,
    path: '/deliveries',
    component: lazyRouteComponent(() => import('./deliveries-page.tsx'), 'DeliveriesPage'),
    validateSearch: z.object({ contract: text }),
  }),
];
