import type { Topology } from "@tollway/client";
import { Cloud, TriangleAlert } from "lucide-react";
import { Fragment, useState } from "react";
import { columnsOf, type Node } from "./graph.ts";

// Across, the units are hundredths of the picture's width. Down, they are pixels.
const NODE = { width: 20, height: 48 };
const STRIDE = { x: (100 - NODE.width) / 3, y: 56 };
const TITLES = 28;
/** Short columns are centred against this many rows at most, so that they stay in view. */
const CENTRED_ROWS = 8;

type Placed = Node & { column: number; x: number; y: number };

function place(columns: Node[][]): Placed[] {
  const middle = Math.min(columns[2]?.length ?? 0, CENTRED_ROWS);
  const firstRow = (column: number, rows: number) => (column < 2 ? Math.max(0, (middle - rows) / 2) : 0);
  const offers = columns[2] ?? [];
  const reached = new Set(offers.flatMap(({ sendsTo }) => sendsTo));
  return columns.flatMap((nodes, column) => {
    let row = firstRow(column, nodes.length) - 1;
    return nodes.map((node) => {
      // A host sits beside the first offer that uses it. The rest go below all offers, where lines can pass.
      const beside = reached.has(node.id)
        ? offers.findIndex(({ sendsTo }) => sendsTo.includes(node.id))
        : offers.length;
      row = Math.max(row + 1, column === 3 ? beside : 0);
      return { ...node, column, x: column * STRIDE.x, y: TITLES + row * STRIDE.y };
    });
  });
}

function pathOf(from: Placed, to: Placed): string {
  const [x1, y1, y2] = [from.x + NODE.width, from.y + NODE.height / 2, to.y + NODE.height / 2];
  const x2 = from.x + STRIDE.x;
  const bend = (x1 + x2) / 2;
  return `M${x1} ${y1} C${bend} ${y1} ${bend} ${y2} ${x2} ${y2} H${to.x}`;
}

function Box({ node, pointAt }: { node: Placed; pointAt: (id?: string) => void }) {
  const { id, name, detail, more, isHosted, hasWarning, x, y } = node;
  return (
    <div
      className="node"
      data-id={id}
      title={[name, detail, more].filter(Boolean).join("\n")}
      style={{ left: `${x}%`, top: y, right: `${100 - x - NODE.width}%`, height: NODE.height }}
      onPointerEnter={() => pointAt(id)}
      onPointerLeave={() => pointAt()}
    >
      <div>
        <strong>{name}</strong>
        {hasWarning && <TriangleAlert className="warned" role="img" aria-label="Has a warning" />}
        {isHosted && <Cloud role="img" aria-label="Hosted" />}
      </div>
      <small>{detail}</small>
    </div>
  );
}

export function Picture({ topology }: { topology: Topology }) {
  const [pointedAt, pointAt] = useState<string>();
  const columns = columnsOf(topology);
  const nodes = place(columns.map((column) => column.nodes));
  const edges = nodes.flatMap((from) =>
    nodes.filter(({ id }) => from.sendsTo.includes(id)).map((to) => ({ from, to })),
  );
  const height = Math.max(...nodes.map(({ y }) => y)) + NODE.height;
  return (
    <figure className="picture" aria-label="Callers reach Tollway, which reaches models, tools and hosts">
      <div>
        <svg height={height} viewBox={`0 0 100 ${height}`} preserveAspectRatio="none" aria-hidden>
          {edges.map(({ from, to }) => (
            <path
              key={from.id + to.id}
              d={pathOf(from, to)}
              data-lit={pointedAt === from.id || pointedAt === to.id}
            />
          ))}
        </svg>
        {columns.map(({ title }, column) => (
          <Fragment key={title}>
            <small style={{ left: `${column * STRIDE.x}%` }}>{title}</small>
            {nodes
              .filter((node) => node.column === column)
              .map((node) => (
                <Box key={node.id} node={node} pointAt={pointAt} />
              ))}
          </Fragment>
        ))}
      </div>
      <figcaption className="row muted">
        <Cloud /> Hosted by someone else
        <TriangleAlert className="warned" /> Has a warning
      </figcaption>
    </figure>
  );
}
