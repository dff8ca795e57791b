import { normalized } from '../../../domain/normalize.ts';

const LONGEST = 200;

/** Names the members of one upload: by their paths, tidied, and never two alike. */
export function labeller(envelope: string): (path: string) => string {
  const taken = new Set([envelope]);
  return (path) => {
    const steps = normalized(path)
      .replace(/\p{Cc}/gu, ' ')
      .split(/[/\\]/);
    const tidy =
      steps
        .filter((step) => !/^\.*$/.test(step))
        .join('/')
        .slice(-LONGEST)
        .toWellFormed() || 'unnamed';
    let name = tidy;
    // The number goes in front, as a folder, so that the file still matches its source.
    for (let copy = 2; taken.has(name); copy++) name = `${copy}/${tidy}`;
    taken.add(name);
    return name;
  };
}
