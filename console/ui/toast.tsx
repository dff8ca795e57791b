import { X } from 'lucide-react';
import { createStore } from './store.ts';

const message = createStore('');
let timer: ReturnType<typeof setTimeout> | undefined;

/** Says what has just happened. It stays for as long as it takes to read. */
export function toast(text: string) {
  clearTimeout(timer);
  message.set(text);
  timer = setTimeout(() => message.set(''), 3000 + 60 * text.length);
}

export function Toasts() {
  const text = message.useValue();
  return (
    <div className="toasts" role="status" data-react-aria-top-layer>
      {text && (
        <div className="toast">
          {text}
          <button type="button" aria-label="Dismiss" onClick={() => message.set('')}>
            <X />
          </button>
        </div>
      )}
    </div>
  );
}
