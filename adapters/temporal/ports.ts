import { type AddressInfo, connect, createServer } from 'node:net';

/** The port if it can be listened on, or for 0 some port that can. */
export function freePort(host: string, port: number): Promise<number | undefined> {
  return new Promise((resolve) => {
    if (port > 65_535) return resolve(undefined);
    const probe = createServer().on('error', () => resolve(undefined));
    probe.listen(port, host, () => {
      const taken = (probe.address() as AddressInfo).port;
      probe.close(() => resolve(taken));
    });
  });
}

export function isListening(host: string, port: number): Promise<boolean> {
  return new Promise((resolve) => {
    const socket = connect(port, host).on('error', () => resolve(false));
    socket.on('connect', () => {
      socket.destroy();
      resolve(true);
    });
  });
}
