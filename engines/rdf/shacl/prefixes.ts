// The prefixes of a report, which are made up from the IRIs that it holds.
import { SH, XSD } from '../graph/index.ts';

/** The bulk writer tries each prefix on each IRI. */
const MOST_PREFIXES = 64;

export const iriTurtle = (iri: string) => `<${iri.replace(/[\0- <>"{}|^`\\]/g, encodeURIComponent)}>`;

const namespaceIn = (iri: string) => iri.slice(0, Math.max(iri.lastIndexOf('/'), iri.lastIndexOf('#')) + 1);

export class Prefixes {
  private readonly names = new Map([
    [SH, 'sh'],
    [XSD, 'xsd'],
  ]);

  /** Gives an IRI's namespace a prefix, which is its last word: `Order` for `http://example.org/Order/`. */
  add(iri: string): void {
    const { names } = this;
    const namespace = namespaceIn(iri);
    if (namespace === '' || names.has(namespace) || names.size >= MOST_PREFIXES) return;
    const word = /\/([A-Za-z]+)[/#]$/.exec(namespace)?.[1] ?? 'ns';
    names.set(namespace, [...names.values()].includes(word) ? `${word}${names.size}` : word);
  }

  /** An IRI as Turtle. Its local name is kept to what all parsers agree on. */
  shortened(iri: string): string {
    this.add(iri);
    const namespace = namespaceIn(iri);
    const [name, local] = [this.names.get(namespace), iri.slice(namespace.length)];
    return name && /^\w[\w-]*$/.test(local) ? `${name}:${local}` : iriTurtle(iri);
  }

  byName(): Record<string, string> {
    return Object.fromEntries(Array.from(this.names, ([namespace, name]) => [name, namespace]));
  }

  declarations(): string {
    return Array.from(this.names, ([namespace, name]) => `@prefix ${name}: ${iriTurtle(namespace)} .\n`).join('');
  }
}
