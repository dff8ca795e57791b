import { createRoute, lazyRouteComponent } from '@tanstack/react-router';
import * as z from 'zod';
import { MAIL_STATES, TOPICS } from '../../domain/mail/mail.ts';
import { getParentRoute, lenient, text, whole } from '../shell/addresses.ts';
import { SettingsPage } from './settings-page.tsx';

export const mailPages = [
  createRoute({
    getParentRoute,
    path: '/mail',
    component: lazyRouteComponent(() => import('./mail-page.tsx'), 'MailPage'),
    validateSearch: z.object({ state: lenient(z.enum(MAIL_STATES)), search: text, offset: whole(0) }),
  }),
  createRoute({
    getParentRoute,
    path: '/mail/settings/$token',
    component: SettingsPage,
    validateSearch: z.object({ topic: lenient(z.enum(TOPICS)) }),
  }),
] as const;
