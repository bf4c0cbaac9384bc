import type { UsageRow } from "@tollway/client";
import { sum } from "../../lib/money.ts";
import { daysAfter } from "../../lib/time.ts";

export const MEASURES = [
  { name: "charge", label: "Charge" },
  { name: "cost", label: "Cost" },
  { name: "margin", label: "Margin" },
] as const;

export type Figures = Pick<UsageRow, "charge" | "cost" | "margin" | "calls">;
export type Day = Figures & { day: string };

/** A report has no row for a day without calls. */
export const everyDay = (rows: UsageRow<"day">[], from: string, count: number): Day[] =>
  Array.from({ length: count }, (_, index) => {
    const day = daysAfter(from, index);
    return { charge: "0", cost: "0", margin: "0", calls: 0, ...rows.find((row) => row.day === day), day };
  });

export const totalOf = (days: Day[]): Figures => ({
  charge: sum(days.map(({ charge }) => charge)),
  cost: sum(days.map(({ cost }) => cost)),
  margin: sum(days.map(({ margin }) => margin)),
  calls: days.reduce((all, { calls }) => all + calls, 0),
});
