import { type Route, route } from "@tollway/base";
import type { Accounts } from "./accounts.ts";
import type { Caller } from "./caller.ts";
import { narrow, type PassRequest, passRequest, prunePasses, savePass } from "./passes.ts";

const PRUNE_EVERY_MS = 1000;

export function passRoutes(accounts: Accounts): Route<Caller>[] {
  let nextPruneAt = 0;
  return [
    route({
      method: "post",
      path: "/passes",
      status: 201,
      body: passRequest,
      async handle({ body, caller }: { body: PassRequest; caller: Caller }) {
        // The body may have been slow to arrive.
        const maker = await caller.refresh();
        const pass = narrow(maker, accounts.authorityOf(maker), body);
        // Rows are only added here, so pruning here keeps pace with them and needs no timer.
        if (performance.now() >= nextPruneAt) {
          nextPruneAt = performance.now() + PRUNE_EVERY_MS;
          await accounts.database.transaction(prunePasses);
        }
        return accounts.database.transaction((transaction) => savePass(transaction, pass));
      },
    }),
  ];
}
