import { acrossTasks, slotTasks, surroundingTasks } from './across/index.ts';
import { hasValidEntities, reasonTasks, ruleTasks, validateTasks } from './checks.ts';
import { codeTasks } from './codes.ts';
import { deliveryTasks } from './delivery.ts';
import { extractTasks, guardTasks, sanitizeTasks } from './documents.ts';
import { landTasks, setAsideTasks } from './mendings.ts';
import type { Pass, Step } from './pass.ts';
import { receiveTasks } from './receive.ts';
import { settleReadings } from './settle.ts';
import { strayTasks } from './strays.ts';
import { tableTasks } from './tables.ts';
import { translateTasks } from './translate.ts';
import { reasonedTasks, turtleTasks, validatedTasks } from './turtle.ts';
import { idleWaiverTasks } from './waivers.ts';

/** Files are read whatever is wrong with the others, so that a supplier gets one whole list. */
const always = () => true;
const hasNoError = (pass: Pass) => !pass.awaitsModel && pass.tasks.every((task) => task.errors === 0);

/** The automatic steps in order. */
export const STEPS: Step[] = [
  { stage: 'parsed', state: 'received', guard: always, rounds: [receiveTasks] },
  { stage: 'parsed', state: 'sanitized', guard: always, rounds: [sanitizeTasks] },
  {
    stage: 'parsed',
    state: 'parsed',
    guard: always,
    rounds: [
      tableTasks,
      strayTasks,
      extractTasks,
      guardTasks,
      landTasks,
      codeTasks,
      setAsideTasks,
      settleReadings,
      deliveryTasks,
    ],
  },
  { stage: 'transformed', state: 'translated', guard: hasNoError, rounds: [translateTasks, slotTasks] },
  {
    stage: 'checked',
    state: 'translated',
    guard: hasNoError,
    rounds: [validateTasks, reasonTasks, surroundingTasks, ruleTasks, idleWaiverTasks, acrossTasks],
    background: turtleTasks,
  },
  { stage: 'checked', state: 'validated', guard: hasValidEntities, rounds: [validatedTasks] },
  { stage: 'checked', state: 'reasoned', guard: hasValidEntities, rounds: [reasonedTasks] },
];
