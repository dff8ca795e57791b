import { eachComponent } from './cycles.ts';
import { CONFORMS, FAILS } from './marks.ts';
import { referencesOf, type Shape, ShapesError } from './shape.ts';
import type { Validation } from './validation.ts';
import { termName } from './words.ts';

/**
 * Gives verdicts on a recursive shape. Each question "does this node conform to this shape?" is answered after the
 * questions that it rests on. Those that rest on each other start out as true, and are withdrawn until the rest hold.
 */
export function settleRecursion(validation: Validation, start: Shape, nodes: Int32Array): void {
  const known = validation.keptVerdicts(start);
  const unknown = nodes.filter((node) => known.get(node) === 0);
  if (unknown.length === 0) return;

  const shapes = [...start.cycle!];
  const numbers = new Map(shapes.map((shape, number) => [shape, number]));
  const references = shapes.map((shape) => [...new Set(referencesOf(shape))].filter((each) => numbers.has(each)));
  const question = (shape: Shape, node: number) => node * shapes.length + numbers.get(shape)!;
  const shapeOf = (asked: number) => shapes[asked % shapes.length]!;
  const nodeOf = (asked: number) => Math.floor(asked / shapes.length);
  const verdictOf = (asked: number) => validation.keptVerdicts(shapeOf(asked)).get(nodeOf(asked));
  const answer = (asked: number, verdict: number) =>
    validation.keptVerdicts(shapeOf(asked)).set(nodeOf(asked), verdict);

  // Questions on nodes that share a long list all rest on one stand-in for it, which has a negative number.
  const standIns: { shape: Shape; values: number[] }[] = [];
  const standInByKey = new Map<string, number>();
  const isQuestion = (asked: number) => asked >= 0;
  const questionsOn = (shape: Shape, values: number[]) =>
    values
      .flatMap((value) => references[numbers.get(shape)!]!.map((inner) => question(inner, value)))
      .filter((each) => verdictOf(each) === 0);
  const restsOn = (asked: number) => {
    if (!isQuestion(asked)) return questionsOn(standIns[~asked]!.shape, standIns[~asked]!.values);
    const shape = shapeOf(asked);
    const values = validation.walker.valuesOf(shape.path, nodeOf(asked));
    const list = validation.walker.longList(values);
    if (!list) return questionsOn(shape, values);
    const key = `${numbers.get(shape)} ${list.id}`;
    if (!standInByKey.has(key)) standInByKey.set(key, -standIns.push({ shape, values }));
    return [standInByKey.get(key)!];
  };

  const failingOf = (questions: Iterable<number>) => {
    const byShape = new Map<Shape, number[]>();
    for (const asked of questions) append(byShape, shapeOf(asked), nodeOf(asked));
    const failing = new Set<number>();
    for (const [shape, focus] of byShape) {
      validation.findFailing(shape, Int32Array.from(focus), (node) => failing.add(question(shape, node)));
    }
    return failing;
  };

  const settle = (component: Map<number, number[]>) => {
    const dependents = new Map<number, number[]>();
    for (const [asked, grounds] of component) {
      if (isQuestion(asked)) answer(asked, CONFORMS);
      else validation.unsettled.add(standIns[~asked]!.shape);
      for (const ground of grounds) if (component.has(ground)) append(dependents, ground, asked);
    }
    const dependentsOf = (grounds: Iterable<number>) => [
      ...new Set([...grounds].flatMap((ground) => dependents.get(ground) ?? [])),
    ];
    const withdrawn: number[] = [];
    for (let failing = failingOf([...component.keys()].filter(isQuestion)); failing.size > 0; ) {
      for (const asked of failing) {
        answer(asked, FAILS);
        withdrawn.push(asked);
      }
      const direct = dependentsOf(failing);
      const doubted = [...direct.filter(isQuestion), ...dependentsOf(direct.filter((each) => !isQuestion(each)))];
      failing = failingOf(new Set(doubted.filter((asked) => verdictOf(asked) === CONFORMS)));
    }
    for (const shape of shapes) validation.unsettled.delete(shape);
    if (dependents.size === 0) return;
    const stillFailing = failingOf(withdrawn);
    const paradox = withdrawn.find((asked) => !stillFailing.has(asked));
    if (paradox === undefined) return;
    const named = shapes.find(({ node }) => validation.terms.form(node).kind === 'iri') ?? start;
    throw new ShapesError(
      `Whether ${termName(validation.terms, nodeOf(paradox))} conforms to ${termName(validation.terms, named.node)} depends on ` +
        'its own opposite, because the data runs in a circle through sh:not, sh:xone or sh:qualifiedMaxCount',
    );
  };

  eachComponent(
    Array.from(unknown, (node) => question(start, node)),
    restsOn,
    settle,
  );
}

function append<Key>(lists: Map<Key, number[]>, key: Key, item: number): void {
  if (lists.get(key)?.push(item) === undefined) lists.set(key, [item]);
}
