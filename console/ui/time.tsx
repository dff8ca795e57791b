import { moment, relative } from './format.ts';
import { createStore } from './store.ts';

const tick = createStore(0);
setInterval(() => tick.set(tick.get() + 1), 20_000);

export function Ago({ at }: { at: string }) {
  tick.useValue();
  return (
    <time className="nowrap" dateTime={at} title={moment(at)}>
      {relative(at, Date.now())}
    </time>
  );
}
