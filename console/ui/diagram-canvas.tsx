import '@xyflow/react/dist/style.css';
import '../styles/diagram.css';
import { Controls, type Edge, Handle, MarkerType, type Node, type NodeProps, Position, ReactFlow } from '@xyflow/react';
import type { Card, DiagramProps } from './diagram.tsx';

const CARD_HEIGHT = 50;
const ROW = CARD_HEIGHT + 16;
const HEIGHT = { least: 300, most: 600 };

/** A phone has room for the cards or for the labels between them, so there the arrows are short and bare. */
function measures(columns: number) {
  if (!matchMedia('(width < 760px)').matches) return { width: 168, gap: 170, labelled: true };
  return { width: columns > 2 ? 112 : 140, gap: 30, labelled: false };
}

type CardNode = Node<{ card: Card }>;

function CardView({ data: { card } }: NodeProps<CardNode>) {
  return (
    <div className="card nopan" data-look={card.look}>
      <Handle type="target" position={Position.Left} isConnectable={false} />
      <span className="small faint clip">{card.kind}</span>
      <strong className="clip">{card.title}</strong>
      <Handle type="source" position={Position.Right} isConnectable={false} />
    </div>
  );
}

const NODE_TYPES = { card: CardView };

export default function Canvas({ label, columns, arrows }: DiagramProps) {
  const filled = columns.filter((cards) => cards.length > 0);
  const { width, gap, labelled } = measures(filled.length);
  const nodes = filled.flatMap((cards, column) =>
    cards.map((card, row): CardNode => {
      const position = { x: column * (width + gap), y: (row - cards.length / 2) * ROW };
      return {
        id: card.id,
        type: 'card',
        data: { card: labelled ? card : { ...card, kind: card.relation ?? card.kind } },
        position,
        width,
        height: CARD_HEIGHT,
      };
    }),
  );
  const edges = arrows.map(
    ({ from, to, label: text, dashed }, index): Edge => ({
      id: String(index),
      source: from,
      target: to,
      label: labelled ? text : undefined,
      className: dashed ? 'dashed' : undefined,
      markerEnd: { type: MarkerType.ArrowClosed, color: 'var(--text-faint)', width: 16, height: 16 },
    }),
  );
  const tallest = Math.max(...columns.map((cards) => cards.length)) * ROW + 72;
  return (
    <figure
      className="diagram"
      aria-label={label}
      style={{ height: Math.min(Math.max(tallest, HEIGHT.least), HEIGHT.most) }}
    >
      <ReactFlow
        nodes={nodes}
        edges={edges}
        nodeTypes={NODE_TYPES}
        fitView
        fitViewOptions={{ maxZoom: 1, minZoom: 0.55, padding: '16px' }}
        minZoom={0.2}
        nodesDraggable={false}
        nodesFocusable={false}
        edgesFocusable={false}
        elementsSelectable={false}
        zoomOnScroll={false}
        preventScrolling={false}
      >
        <Controls showInteractive={false} orientation="horizontal" />
      </ReactFlow>
    </figure>
  );
}
