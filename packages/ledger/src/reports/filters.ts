import { name, time, TollwayError } from "@tollway/base";
import { z } from "zod";

/** A midnight, so that a range with no end has no ragged edge there. */
export const END_OF_TIME_MS = Date.UTC(10_000, 0);

/** What the ledger and the reports are both asked. */
export const filters = {
  user: name.optional(),
  kind: z.enum(["model", "tool", "refund"]).optional(),
  from: time.transform(Date.parse).default(0),
  to: time.transform(Date.parse).default(END_OF_TIME_MS),
  format: z.enum(["json", "csv"]).default("json"),
};

export function refuseCursorInCsv(after: string | number | undefined): void {
  if (after) throw new TollwayError("invalid_request", "A CSV file is whole, not paged. Leave out after.");
}
