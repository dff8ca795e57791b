import { serveJobs } from '../../../engines/pool/serve.ts';

const forever = () => {
  for (;;);
};

serveJobs((setup) => ({
  async echo(input, { progress }) {
    progress({ message: 'echoing' });
    return { input, setup, pid: process.pid };
  },
  fail: async () => Promise.reject(Object.assign(new Error('no good'), { name: 'UsageError', code: 'bad' })),
  spin: async () => forever(),
  slowRule: (_input, { limited }) => limited('The rule slow', forever),
  greedyRule: (_input, { limited }) =>
    limited('The rule greedy', () => {
      for (const held = []; ; ) held.push(new Uint8Array(1 << 22).fill(1));
    }),
}));
