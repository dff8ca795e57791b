import '@xyflow/react/dist/style.css';
import '../styles/diagram.css';
import { Controls, type Edge, Handle, MarkerType, type Node, type NodeProps, Position, ReactFlow } from '@xyflow/react';
import type { Card, DiagramProps } from './diagram.tsx';

const CARD = { width: 176, height: 50 };
const STEP = { x: CARD.width + 160, y: CARD.height + 16 };
const HEIGHT = { least: 260, most: 560 };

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
  const nodes = columns
    .filter((cards) => cards.length > 0)
    .flatMap((cards, column) =>
      cards.map((card, row): CardNode => {
        const position = { x: column * STEP.x, y: (row - cards.length / 2) * STEP.y };
        return { id: card.id, type: 'card', data: { card }, position, ...CARD };
      }),
    );
  const edges = arrows.map(
    ({ from, to, label: text, dashed }, index): Edge => ({
      id: String(index),
      source: from,
      target: to,
      label: text,
      className: dashed ? 'dashed' : undefined,
      markerEnd: { type: MarkerType.ArrowClosed, color: 'var(--text-faint)', width: 16, height: 16 },
    }),
  );
  const tallest = Math.max(...columns.map((cards) => cards.length)) * STEP.y + 64;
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
        fitViewOptions={{ maxZoom: 1, minZoom: 0.55, padding: 0.06 }}
        minZoom={0.2}
        nodesDraggable={false}
        nodesFocusable={false}
        edgesFocusable={false}
        elementsSelectable={false}
        zoomOnScroll={false}
        preventScrolling={false}
      >
        <Controls showInteractive={false} />
      </ReactFlow>
    </figure>
  );
}
