import { createRoute, lazyRouteComponent } from '@tanstack/react-router';
import * as z from 'zod';
import { getParentRoute, text } from '../shell/addresses.ts';

export const reviewPages = [
  createRoute({
    getParentRoute,
    path: '/review',
    component: lazyRouteComponent(() => import('./review-page.tsx'), 'ReviewPage'),
    validateSearch: z.object({ sessions: text }),
  }),
] as const;
