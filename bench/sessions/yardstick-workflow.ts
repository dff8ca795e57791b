// What Temporal itself costs for a workflow of a session's shape: seven activities that do nothing, and three signals.
import { condition, proxyActivities, setDefaultSignalHandler } from '@temporalio/workflow';

const { nothing } = proxyActivities<{ nothing(): Promise<void> }>({ startToCloseTimeout: '1 minute' });

export async function yardstick(): Promise<void> {
  let signals = 0;
  setDefaultSignalHandler(() => void signals++);
  for (let step = 0; step < 4; step++) await nothing();
  for (let step = 1; step <= 3; step++) {
    await condition(() => signals >= step);
    await nothing();
  }
}
