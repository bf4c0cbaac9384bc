import type { Page } from "@tollway/base";
import type { ShownEntry } from "@tollway/ledger";
import { type Command, Option } from "commander";
import type { AdminRequest } from "./admin-client.ts";
import { adminCommand } from "./admin-command.ts";
import { commaList } from "./options.ts";
import { table } from "./print.ts";

type Row = Pick<ShownEntry, "usage" | "cost" | "charge" | "absorbed" | "paidFrom"> & {
  calls: number;
  margin: string;
} & Record<string, unknown>;

const TOKENS = ["input", "cacheRead", "cacheWrite", "output", "reasoning"] as const;
const FUNDS = ["included", "credit", "overage"] as const;

const valuesOf = (row: Row, groupBy: string[]) => groupBy.map((grouping) => row[grouping] as string | null);

const asTable = (rows: Row[], groupBy: string[]) =>
  table(
    [...groupBy, "calls", "input", "output", "cost", "charge", "margin", "absorbed", ...FUNDS],
    rows.map((row) => {
      const { calls, usage, cost, charge, margin, absorbed, paidFrom } = row;
      const tokens = [usage.input + usage.cacheRead + usage.cacheWrite, usage.output];
      const paid = FUNDS.map((fund) => paidFrom[fund]);
      return [...valuesOf(row, groupBy), calls, ...tokens, cost, charge, margin, absorbed, ...paid];
    }),
  );

/** A spreadsheet would run text that starts like a formula. */
function csvText(text: string | null): string {
  const harmless = (text ?? "").replace(/^(?=\s*[=+\-@＝＋－＠]|[\t\r\n])/, "'");
  return /[",;\t\r\n]/.test(harmless) ? `"${harmless.replaceAll('"', '""')}"` : harmless;
}

/** The file that `format=csv` gives, but made from pages, so that it has no limit on its rows. */
function asCsv(rows: Row[], groupBy: string[]): string {
  const heading = [
    [...groupBy, "calls", ...TOKENS.map((kind) => `usage.${kind}`), "charge"],
    [...FUNDS.map((fund) => `paidFrom.${fund}`), "cost", "margin", "absorbed"],
  ];
  const lines = rows.map((row) => [
    [...valuesOf(row, groupBy).map(csvText), row.calls, ...TOKENS.map((kind) => row.usage[kind]), row.charge],
    [...FUNDS.map((fund) => row.paidFrom[fund]), row.cost, row.margin, row.absorbed],
  ]);
  // Printing adds the last line feed.
  return [heading, ...lines].map((cells) => `${cells.flat().join(",")}\r`).join("\n");
}

const addGroupings = (typed: string, earlier: string[] = []) => [
  ...new Set([...earlier, ...commaList(typed)]),
];

export function addUsageCommand(program: Command): void {
  const command: Command = adminCommand<Page<Row>>(program, {
    usage: "usage",
    description: "sum calls, tokens, cost, charge and margin",
    request: (_id, { csv: _csv, groupBy, ...filters }) => ({
      method: "get",
      path: "/usage",
      query: { ...(filters as AdminRequest["query"]), groupBy: (groupBy as string[] | undefined)?.join(",") },
    }),
    allPages: true,
    show({ data }) {
      const { csv, groupBy = [] } = command.opts<{ csv?: true; groupBy?: string[] }>();
      return (csv ? asCsv : asTable)(data, groupBy);
    },
  });
  command
    .option("--tenant <id>", "only this tenant's")
    .option("--user <user>", "only this user's")
    .option("--kind <kind>", "model, tool or refund")
    .option("--from <time>", "only calls that started at or after this")
    .option("--to <time>", "only calls that started before this")
    .option("--group-by <names>", "any of tenant,user,plan,kind,provider,name,day,tag:NAME", addGroupings)
    .addOption(new Option("--csv", "print CSV").conflicts("json"));
}
