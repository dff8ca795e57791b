// No request may keep the API from answering others.
import { deliveryRequests } from './delivery.ts';
import { programmeRequests } from './programme.ts';
import { watchRequests } from './watch.ts';

export const watchDelivery = (folder: string, rows: number) =>
  watchRequests(folder, `Requests on ${rows.toLocaleString('en')} orders`, (server, watch) =>
    deliveryRequests(server, watch, folder, rows),
  );

export const watchProgramme = (folder: string, suppliers: number) =>
  watchRequests(folder, `Requests on two years of ${suppliers.toLocaleString('en')} suppliers`, (server, watch) =>
    programmeRequests(server, watch, suppliers),
  );
