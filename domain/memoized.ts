/** A function that works out its answer to each key once. It keeps them all, so the keys must be few. */
export function memoized<Key, Answer>(answer: (key: Key) => Answer): (key: Key) => Answer {
  const answers = new Map<Key, Answer>();
  return (key) => {
    const known = answers.get(key);
    return known !== undefined || answers.has(key) ? known! : answers.set(key, answer(key)).get(key)!;
  };
}
