// Reading a provider's reply. It is already paid for, so a value of the wrong type counts as empty.
import { randomBytes } from "node:crypto";

export const textOf = (value: unknown): string => (typeof value === "string" ? value : "");

export const newId = (prefix: string): string => `${prefix}${randomBytes(12).toString("hex")}`;

export const nowSeconds = (): number => Math.floor(Date.now() / 1000);
