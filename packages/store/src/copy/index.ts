export { backUp } from "./backup.ts";
export { CopyError } from "./sides.ts";
export { move, reopen, restore } from "./transfers.ts";
