import { lazy, type ReactNode, Suspense } from 'react';
import { Skeleton } from './states.tsx';

export interface Card {
  id: string;
  /** Above the title, such as what kind of thing it is. */
  kind: string;
  /** Takes the place of `kind` where there is no room to label the card's arrow. */
  relation?: string;
  title: ReactNode;
  look?: 'centre' | 'faint';
}

export interface Arrow {
  from: string;
  to: string;
  label?: string;
  dashed?: boolean;
}

export interface DiagramProps {
  label: string;
  /** From left to right. Arrows lead from a column to a later one. */
  columns: Card[][];
  arrows: Arrow[];
}

const Canvas = lazy(() => import('./diagram-canvas.tsx'));

export function Diagram(props: DiagramProps) {
  return (
    <Suspense fallback={<Skeleton />}>
      <Canvas
        key={props.columns
          .flat()
          .map(({ id }) => id)
          .join()}
        {...props}
      />
    </Suspense>
  );
}
