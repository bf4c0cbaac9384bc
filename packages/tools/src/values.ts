export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Tools are other people's code, and may throw anything. */
export function messageOf(thrown: unknown): string {
  const message = isRecord(thrown) ? thrown.message : thrown;
  return typeof message === "string" && message !== "" ? message : "It failed and gave no reason.";
}

/** A bigint becomes a decimal string, since a JSON number would lose digits in most clients. */
export function toJson(value: unknown): string {
  return JSON.stringify(value, (_key, field: unknown) => (typeof field === "bigint" ? String(field) : field));
}

/** What a `$ref` such as `#/$defs/pet` names within its own schema. */
export function referredTo(reference: unknown, root: object): unknown {
  if (typeof reference !== "string" || !reference.startsWith("#/")) return undefined;
  const steps = reference.split("/").slice(1);
  return steps.reduce<unknown>((at, step) => (isRecord(at) ? at[step] : undefined), root);
}
