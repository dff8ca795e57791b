export { isWorkerPolling, runningWork } from './activity.ts';
export { temporalBinary } from './binary.ts';
export { connect, connectionOptions, namespaceOf, type Temporal, type TemporalConfig } from './connection.ts';
export { countSessions } from './counts.ts';
export { type EmbeddedTemporal, embeddedAddress, startEmbedded } from './embedded.ts';
export { registerSearchAttributes } from './search-attributes.ts';
export { allSessions, BadCursor, listSessions, type PageRequest } from './visibility.ts';
export { deleteWorkflow, hasWorkflow, ping, queryState, signal, startRerun, startSession } from './workflows.ts';
