export const number = (value, digits) =>
  value.toLocaleString("en-US", { minimumFractionDigits: digits, maximumFractionDigits: digits });

export function ranged(figure, digits) {
  if (!figure) return "";
  const [median, min, max] = [figure.median, figure.min, figure.max].map((value) => number(value, digits));
  return min === max ? median : `${median} (${min}${figure.min < 0 ? " to " : "–"}${max})`;
}

export const line = (cells) => `| ${cells.join(" | ")} |`;

/** The first column is text, and the rest are figures. */
export const table = (headings, rows) =>
  [headings, headings.map((_, at) => (at === 0 ? "---" : "--:")), ...rows].map(line).join("\n");
