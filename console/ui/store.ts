import { useSyncExternalStore } from 'react';

/** One value that lives outside React, such as the theme, with a hook that follows it. */
export function createStore<Value>(initial: Value, onChange?: (value: Value) => void) {
  let value = initial;
  const listeners = new Set<() => void>();
  const get = () => value;
  const subscribe = (listener: () => void) => {
    listeners.add(listener);
    return () => void listeners.delete(listener);
  };
  return {
    get,
    set(next: Value) {
      value = next;
      onChange?.(next);
      for (const listener of listeners) listener();
    },
    useValue: () => useSyncExternalStore(subscribe, get),
  };
}

/** A text that this browser remembers, unless its storage is switched off. */
export function createPreference(name: string) {
  const key = `waybill.${name}`;
  try {
    return createStore(localStorage.getItem(key) ?? '', (value) => localStorage.setItem(key, value));
  } catch {
    return createStore('');
  }
}
