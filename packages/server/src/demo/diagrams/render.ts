import { type Layout, layOut } from "./layout.ts";
import type { Diagram } from "./store.ts";

// Control characters could drive a terminal, and XML forbids most of them.
const UNPRINTABLE = /[\p{Cc}\p{Cs}\p{Bidi_Control}\p{Noncharacter_Code_Point}\p{Zl}\p{Zp}]/gu;
const DOUBLE_WIDTH = /[\p{Emoji_Presentation}\u3000-\u9fff\uac00-\ud7a3\uff01-\uff60]/u;
const COLUMN_PX = 9;
const ROW_PX = 20;
const graphemes = new Intl.Segmenter();

/** Draws a diagram for a terminal, top to bottom. */
export function toText(diagram: Diagram): string {
  const layout = layOut(diagram);
  const { boxWidth, gutter } = measure(layout);
  const body = drawBoxes(layout, boxWidth).map((line, row) => {
    const leaving = layout.detours.find(({ fromRow }) => fromRow === row);
    const arriving = layout.detours.some(({ toRow }) => toRow === row);
    const label = printable(leaving?.label);
    let start = line;
    if (leaving) start = `${line.slice(0, -1)}├─${label && ` ${label} `}`;
    if (arriving) start = `${line}◀`;
    const fill = (leaving || arriving ? "─" : " ").repeat(Math.max(gutter - widthOf(start), 0));
    return (start + fill + drawLanes(layout, row)).trimEnd();
  });
  return [printable(diagram.title), "", ...(body.length > 0 ? body : ["(no boxes yet)"])].join("\n");
}

function drawBoxes({ boxes, rows }: Layout, boxWidth: number): string[] {
  const lines = Array<string>(rows).fill("");
  const inner = boxWidth - 2;
  const indent = " ".repeat(middleOf(boxWidth));
  for (const { label, top, bottom, down } of boxes) {
    lines[top] = `┌${"─".repeat(inner)}┐`;
    lines.fill(`│${" ".repeat(inner)}│`, top + 1, bottom);
    lines[Math.floor((top + bottom) / 2)] = `│${centred(printable(label), inner, " ")}│`;
    lines[bottom] = `└${centred(down ? "┬" : "─", inner, "─")}┘`;
    if (!down) continue;
    lines[bottom + 1] = `${indent}│ ${printable(down.label)}`;
    lines[bottom + 2] = `${indent}▼`;
  }
  return lines;
}

function drawLanes({ detours, lanes }: Layout, row: number): string {
  const turning = detours.find(({ fromRow, toRow }) => fromRow === row || toRow === row);
  return Array.from({ length: lanes }, (_, lane) => {
    if (turning?.lane === lane) return row === Math.min(turning.fromRow, turning.toRow) ? "─┐" : "─┘";
    const isPassing = detours.some(
      (other) => other.lane === lane && other.fromRow < row !== other.toRow < row,
    );
    if (turning && lane < turning.lane) return isPassing ? "─┼" : "──";
    return isPassing ? " │" : "  ";
  }).join("");
}

/** Draws the same picture as a standalone SVG document. */
export function toSvg(diagram: Diagram): string {
  const layout = layOut(diagram);
  const { boxWidth, gutter } = measure(layout);
  const x = (column: number) => (column + 2) * COLUMN_PX;
  const y = (row: number) => (row + 3) * ROW_PX;
  const text = (column: number, row: number, words: string | undefined, style = "") =>
    words ? `<text x="${x(column)}" y="${y(row)}" dy="0.35em"${style}>${escaped(words)}</text>` : "";
  const arrow = (path: string) => `<path d="${path}" fill="none" stroke="#334" marker-end="url(#head)"/>`;

  const boxes = layout.boxes.flatMap(({ label, top, bottom, down }) => [
    `<rect x="${x(0)}" y="${y(top)}" width="${boxWidth * COLUMN_PX}" height="${(bottom - top) * ROW_PX}" ` +
      `rx="6" fill="#eef3ff" stroke="#334"/>`,
    text(boxWidth / 2, (top + bottom) / 2, label, ' text-anchor="middle"'),
    down ? arrow(`M${x(boxWidth / 2)} ${y(bottom)}V${y(bottom + 3)}`) : "",
    text(boxWidth / 2 + 1, bottom + 1.5, down?.label),
  ]);
  const detours = layout.detours.flatMap(({ label, fromRow, toRow, lane }) => [
    arrow(`M${x(boxWidth)} ${y(fromRow)}H${x(gutter + lane * 2 + 1)}V${y(toRow)}H${x(boxWidth)}`),
    text(boxWidth + 2, fromRow - 0.5, label),
  ]);
  const width = x(Math.max(gutter + layout.lanes * 2, widthOf(printable(diagram.title))) + 2);
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${y(layout.rows)}" width="${width}" ` +
      `font-family="monospace" font-size="14">`,
    `<marker id="head" markerWidth="9" markerHeight="8" refX="9" refY="4" orient="auto">` +
      `<path d="M0 0L9 4L0 8z" fill="#334"/></marker>`,
    `<rect width="100%" height="100%" fill="#fff"/>`,
    text(0, -1.5, diagram.title, ' font-weight="bold"'),
    ...[...boxes, ...detours].filter(Boolean),
    "</svg>",
  ].join("\n");
}

/** In columns: the width of every box, and where the lanes start, clear of all labels. */
function measure({ boxes, detours }: Layout): { boxWidth: number; gutter: number } {
  const widest = (labels: (string | undefined)[]) => Math.max(0, ...labels.map(printable).map(widthOf));
  const boxWidth = widest(boxes.map(({ label }) => label)) + 6;
  const besideBoxes = boxWidth + 3 + widest(detours.map(({ label }) => label));
  const betweenBoxes = middleOf(boxWidth) + 2 + widest(boxes.map(({ down }) => down?.label));
  return { boxWidth, gutter: Math.max(besideBoxes, betweenBoxes) };
}

function middleOf(boxWidth: number): number {
  return Math.floor((boxWidth - 1) / 2);
}

function centred(text: string, width: number, fill: string): string {
  const spare = width - widthOf(text);
  return fill.repeat(Math.floor(spare / 2)) + text + fill.repeat(Math.ceil(spare / 2));
}

function widthOf(text: string): number {
  let width = 0;
  for (const { segment } of graphemes.segment(text)) width += DOUBLE_WIDTH.test(segment) ? 2 : 1;
  return width;
}

function printable(text: string | undefined): string {
  return (text ?? "").replace(/[\t\n]/g, " ").replace(UNPRINTABLE, "");
}

function escaped(text: string): string {
  return printable(text).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
