import { accessRoutes } from './access.ts';
import { authoringRoutes } from './authoring.ts';
import { channelRoutes } from './channels.ts';
import { commandRoutes } from './commands.ts';
import { contractRoutes } from './contracts.ts';
import { datasetRoutes } from './dataset.ts';
import { gridRoutes } from './grid.ts';
import { invitationRoutes } from './invitations.ts';
import { mailRoutes } from './mail.ts';
import { mappingRoutes } from './mapping.ts';
import { mendingRoutes } from './mendings.ts';
import { pageRoutes } from './pages.ts';
import { peopleRoutes } from './people.ts';
import { profileRoutes } from './profiles.ts';
import { programmeRoutes } from './programme.ts';
import { resultRoutes } from './results.ts';
import { reviewRoutes } from './review.ts';
import { sessionRoutes } from './sessions.ts';
import { supplierRoutes } from './suppliers.ts';
import { triageRoutes } from './triage.ts';

/** All routes, under their headings in the OpenAPI document. */
export const GROUPS = {
  Sessions: sessionRoutes,
  Commands: commandRoutes,
  Results: { ...resultRoutes, ...pageRoutes },
  Mapping: { ...mappingRoutes, ...profileRoutes },
  Mending: { ...mendingRoutes, ...gridRoutes },
  Review: reviewRoutes,
  Programme: programmeRoutes,
  Dataset: datasetRoutes,
  Contracts: { ...contractRoutes, ...authoringRoutes },
  Triage: triageRoutes,
  Suppliers: supplierRoutes,
  People: peopleRoutes,
  Mail: mailRoutes,
  Channels: channelRoutes,
  Access: { ...accessRoutes, ...invitationRoutes },
};

/** One type with the members of all the types in a union. */
type Merged<Union> = (Union extends unknown ? (each: Union) => void : never) extends (all: infer All) => void
  ? All
  : never;

export type Routes = Merged<(typeof GROUPS)[keyof typeof GROUPS]>;
export type Operation = keyof Routes;

export const routes: Routes = Object.assign({}, ...Object.values(GROUPS));
