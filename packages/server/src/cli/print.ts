import type { ShownEntry, Standing } from "@tollway/ledger";
import type { RunEvent } from "@tollway/loop";

type Cell = string | number | null | undefined;

/** Text from a tenant or a model must not be able to drive the terminal. */
export const printable = (text: string): string => text.replace(/[^\P{Cc}\n\t]/gu, "");

const UNSEEN = /(?![\n ])[\p{Default_Ignorable_Code_Point}\p{Cc}\p{Cf}\p{Z}]/gu;

/** JSON with whatever a terminal would act on, hide or reorder written as an escape, so that it reads as it is. */
export const visibleJson = (value: unknown, indent?: number): string =>
  JSON.stringify(value, null, indent).replace(UNSEEN, (character) =>
    character.replace(/[^]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`),
  );

export function oneLine(text: string, maxLength = 100): string {
  const line = printable(text).replace(/\s+/g, " ").trim();
  return line.length > maxLength ? `${line.slice(0, maxLength - 1)}…` : line;
}

export const counted = (count: number, noun: string, plural = `${noun}s`): string =>
  `${count} ${count === 1 ? noun : plural}`;

export function table(heading: string[], rows: Cell[][]): string {
  if (rows.length === 0) return "None.";
  const lines = [heading, ...rows].map((row) => row.map((cell) => oneLine(String(cell ?? ""), 200)));
  const widths = heading.map((_, at) =>
    lines.reduce((width, line) => Math.max(width, line[at]?.length ?? 0), 0),
  );
  return lines
    .map((line) =>
      line
        .map((cell, at) => cell.padEnd(widths[at] ?? 0))
        .join("  ")
        .trimEnd(),
    )
    .join("\n");
}

export function tokensOf({ kind, usage }: ShownEntry): [input: Cell, output: Cell] {
  return kind === "tool" ? ["", ""] : [usage.input + usage.cacheRead + usage.cacheWrite, usage.output];
}

export const statusOf = ({ status, estimated }: ShownEntry): string =>
  estimated ? `${status}, estimated` : status;

export const budgetTable = (budgets: Standing["budgets"]): string =>
  table(
    ["budget", "per", "spent", "held", "resets"],
    budgets.map(({ limit, period, per, enforce, spent, held, resetsAt }) => [
      `$${limit}/${period}${enforce ? "" : " (not enforced)"}`,
      per,
      `$${spent}`,
      `$${held}`,
      resetsAt ?? "never",
    ]),
  );

export const fundsTable = ({ included, credit, overage, held, resetsAt }: Standing["funds"]): string =>
  table(
    ["funds", "included", "credit", "overage", "held", "resets"],
    [
      [
        "left",
        `$${included}`,
        `$${credit}`,
        overage === "unlimited" ? overage : `$${overage}`,
        `$${held}`,
        resetsAt ?? "never",
      ],
    ],
  );

/** One line for a step of a run, or nothing for an event that a person need not see. */
export function describeEvent(event: RunEvent): string | undefined {
  switch (event.type) {
    case "model.replied": {
      const what = event.toolCalls.length > 0 ? counted(event.toolCalls.length, "tool call") : "answers";
      return `step ${event.step}: ${what}${event.charge === undefined ? "" : ` ($${event.charge})`}`;
    }
    case "tool.called":
      return `  ${oneLine(`${event.name} ${JSON.stringify(event.arguments)}`)}`;
    case "tool.returned":
      return event.isError ? `  ${oneLine(`${event.name} failed: ${event.text}`, 200)}` : undefined;
    case "run.ended":
      if (event.stopReason === "done") return undefined;
      if (event.stopReason === "steps")
        return "Stopped (steps). The model was still calling tools at the last step.";
      return oneLine(`Stopped (${event.stopReason}). ${event.error ?? ""}`, 1000);
    default:
      return undefined;
  }
}
