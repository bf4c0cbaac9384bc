import type { Arrow, Diagram } from "./store.ts";

interface PlacedBox {
  label: string;
  /** The rows of its top and bottom borders. */
  top: number;
  bottom: number;
  /** The arrow straight down to the next box. */
  down: Arrow | undefined;
}

/** An arrow that leaves a box's right side, runs along a lane and comes back in. */
interface Detour {
  label: string;
  fromRow: number;
  toRow: number;
  lane: number;
}

export interface Layout {
  boxes: PlacedBox[];
  detours: Detour[];
  rows: number;
  lanes: number;
}

/** Stacks the boxes in one column. Each end of a detour has a row to itself, so no two arrows merge. */
export function layOut(diagram: Diagram): Layout {
  const order = inFlowOrder(diagram);
  const isDown = ({ from, to }: Arrow) => order.indexOf(to) === order.indexOf(from) + 1;
  const detours = diagram.arrows
    .filter((arrow) => !isDown(arrow))
    .map(({ from, to, label = "" }) => ({ from, to, label, fromRow: 0, toRow: 0, lane: 0 }));

  const boxes: PlacedBox[] = [];
  let top = 0;
  for (const label of order) {
    let row = top + 1;
    for (const detour of detours) if (detour.to === label) detour.toRow = row++;
    for (const detour of detours) if (detour.from === label) detour.fromRow = row++;
    const bottom = Math.max(row, top + 2);
    const down = diagram.arrows.find((arrow) => arrow.from === label && isDown(arrow));
    boxes.push({ label, top, bottom, down });
    top = bottom + (down ? 3 : 2);
  }
  return { boxes, detours, rows: (boxes.at(-1)?.bottom ?? -1) + 1, lanes: assignLanes(detours) };
}

/** Puts a box after those that point to it. In a cycle, the box that was added first leads. */
function inFlowOrder({ boxes, arrows }: Diagram): string[] {
  const waiting = new Set(boxes);
  const order: string[] = [];
  const isReady = (box: string) =>
    !arrows.some(({ from, to }) => to === box && from !== box && waiting.has(from));
  const followsLast = (box: string) => arrows.some(({ from, to }) => from === order.at(-1) && to === box);
  while (waiting.size > 0) {
    const ready = [...waiting].filter(isReady);
    const candidates = ready.length > 0 ? ready : [...waiting];
    const next = candidates.find(followsLast) ?? candidates[0]!;
    waiting.delete(next);
    order.push(next);
  }
  return order;
}

/** Short detours take the inner lanes, which keeps crossings few. Returns the number of lanes. */
function assignLanes(detours: Detour[]): number {
  const first = ({ fromRow, toRow }: Detour) => Math.min(fromRow, toRow);
  const last = ({ fromRow, toRow }: Detour) => Math.max(fromRow, toRow);
  const lanes: Detour[][] = [];
  for (const detour of detours.toSorted((a, b) => last(a) - first(a) - (last(b) - first(b)))) {
    const isClear = (other: Detour) => last(other) < first(detour) || first(other) > last(detour);
    const free = lanes.findIndex((lane) => lane.every(isClear));
    detour.lane = free === -1 ? lanes.length : free;
    (lanes[detour.lane] ??= []).push(detour);
  }
  return lanes.length;
}
