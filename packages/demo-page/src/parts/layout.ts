// Where the boxes and arrows of a diagram go, in pixels.
import { Graph, layout } from "@dagrejs/dagre";
import type { Diagram } from "../backend.ts";

type Point = Record<"x" | "y", number>;
type Placed = Point & Record<"width" | "height", number>;

export const BOX_HEIGHT = 46;

const ruler = new OffscreenCanvas(1, 1).getContext("2d")!;

function widthOf(text: string, sizePx: number): number {
  ruler.font = `550 ${sizePx}px Inter, sans-serif`;
  return ruler.measureText(text).width;
}

/** Curves through the middle of each stretch, as a spline does. */
function pathThrough(points: Point[]): string {
  const at = ({ x, y }: Point) => `${x} ${y}`;
  const bends = points.slice(1, -1).map((point, index) => {
    const next = points[index + 2]!;
    const isLast = index === points.length - 3;
    return `Q${at(point)} ${at(isLast ? next : { x: (point.x + next.x) / 2, y: (point.y + next.y) / 2 })}`;
  });
  return `M${at(points[0]!)}${bends.join("")}`;
}

export function layOut({ boxes, arrows }: Diagram, rankdir: "LR" | "TB") {
  // A label is anybody's text, so the graph knows a box by its place in the list.
  const idOf = (label: string) => String(boxes.indexOf(label));
  const graph = new Graph().setGraph({ rankdir, nodesep: 36, ranksep: rankdir === "LR" ? 52 : 36 });
  for (const label of boxes) {
    graph.setNode(idOf(label), { width: Math.max(104, widthOf(label, 14) + 36), height: BOX_HEIGHT });
  }
  for (const { from, to, label } of arrows) {
    graph.setEdge(
      idOf(from),
      idOf(to),
      label ? { width: widthOf(label, 12), height: 16, labelpos: "c" } : {},
    );
  }
  layout(graph);

  const { width, height } = graph.graph() as Placed;
  return {
    width,
    height,
    boxes: boxes.map((label) => ({ ...(graph.node(idOf(label)) as Placed), label })),
    arrows: arrows.map(({ from, to, label }) => {
      const { points } = graph.edge(idOf(from), idOf(to)) as { points: Point[] };
      const middle = points[Math.floor(points.length / 2)]!;
      return { id: `${idOf(from)} ${idOf(to)}`, label, middle, path: pathThrough(points) };
    }),
  };
}
