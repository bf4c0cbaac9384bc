import { test } from "vitest";
import { expectExactBills } from "../support/billing-story.ts";

test("two nodes bill the ledger's overage exactly, while the billing systems fail and each node is killed", () =>
  expectExactBills({ nodeCount: 2, kills: 2, seed: 2027 }));
