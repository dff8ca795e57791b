/** Work that can wait or take long has a task queue of its own, so that it never holds up a small delivery. */
export const LANES = ['large', 'model', 'outbound', 'notify'] as const;

export type Lane = (typeof LANES)[number];

export const laneQueue = (taskQueue: string, lane: Lane) => `${taskQueue}-${lane}`;
