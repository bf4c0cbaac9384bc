import { type Approval, approvalRefusal, APPROVALS, defaultApproval } from "./approval.ts";
import { compileInput, type Input } from "./input.ts";
import { type Effect, EFFECTS, type Tool } from "./tool.ts";
import { isRecord, messageOf } from "./values.ts";

const DEFAULT_TIMEOUT_MS = 60_000;
// A timer set for longer fires at once.
const MAX_TIMEOUT_MS = 2 ** 31 - 1;
const TOOL_NAME = /^[\w.-]{1,128}$/;

/** `include`, `exclude` and `overrides` go by a tool's own name, without the prefix. */
export interface ToolSource {
  name: string;
  /** A list of tools. It is checked, so a module's default export can be passed as it is. */
  tools: unknown;
  prefix?: string;
  include?: string[];
  exclude?: string[];
  overrides?: Record<string, Override>;
}

interface Override {
  name?: string;
  description?: string;
  effect?: Effect;
  approval?: Approval;
  /** Decimal dollars for a call, handed to `admit` as written. */
  charge?: string;
  /** In milliseconds. */
  timeout?: number;
}

export interface CatalogTool {
  /** The name that clients see. */
  readonly name: string;
  readonly source: string;
  readonly description: string;
  readonly effect: Effect;
  readonly approval: Approval;
  readonly charge: string;
  readonly timeout: number;
  /** For the endpoint. Using `input` or `run` directly skips the policy and the ledger. */
  readonly input: Input;
  readonly run: Tool["run"];
}

export interface Catalog {
  /** In the order of the sources, then of each source's list. */
  readonly tools: readonly CatalogTool[];
  /** What the operator should hear at start-up. */
  readonly warnings: string[];
}

type NamedTool = Record<string, unknown> & { name: string };

/** Checks every tool and applies its source's settings. Throws at the first mistake, naming its place. */
export function createCatalog(sources: ToolSource[]): Catalog {
  const byName = new Map<string, CatalogTool>();
  const warnings: string[] = [];
  for (const source of sources) {
    const place = `Tool source "${source.name}"`;
    const offered = at(place, () => offeredBy(source));
    warnings.push(...idlePatterns(source, offered).map((warning) => `${place}: ${warning}`));

    for (const definition of offered.filter(({ name }) => isSelected(source, name))) {
      const tool = at(`${place}, tool "${definition.name}"`, () => {
        const compiled = compileTool(source, definition);
        assertNameIsFree(compiled, byName);
        return compiled;
      });
      byName.set(tool.name, tool);
      const refusal = approvalRefusal(tool);
      if (refusal) warnings.push(`${place}: ${refusal}${effectHint(tool, definition)}`);
    }
  }
  return { tools: [...byName.values()], warnings };
}

function at<Value>(place: string, work: () => Value): Value {
  try {
    return work();
  } catch (cause) {
    throw new Error(`${place}: ${messageOf(cause)}`, { cause });
  }
}

function offeredBy({ tools, overrides = {} }: ToolSource): NamedTool[] {
  if (!Array.isArray(tools)) {
    throw new Error("its tools are not a list. In a module, write `export default [tool, ...]`.");
  }
  const offered = Array.from(tools, (tool: unknown, index) => {
    if (isRecord(tool) && typeof tool.name === "string") return tool as NamedTool;
    throw new Error(`item ${index + 1} of its list is not a tool with a name.`);
  });
  const names = offered.map(({ name }) => name);
  // An error, because a misspelt override would silently drop a price or an approval.
  const stray = Object.keys(overrides).find((name) => !names.includes(name));
  if (stray !== undefined) {
    throw new Error(
      `overrides names "${stray}", which is not one of its tools. ` +
        `Use a name without the prefix: ${names.join(", ") || "it has none"}.`,
    );
  }
  return offered;
}

function isSelected({ include = ["*"], exclude = [] }: ToolSource, name: string): boolean {
  const matchesName = (pattern: string) => matches(pattern, name);
  return include.some(matchesName) && !exclude.some(matchesName);
}

function idlePatterns(source: ToolSource, offered: NamedTool[]): string[] {
  return (["include", "exclude"] as const).flatMap((key) =>
    (source[key] ?? [])
      .filter((pattern) => !offered.some(({ name }) => matches(pattern, name)))
      .map(
        (pattern) => `"${pattern}" in ${key} matches no tool. Patterns go by the name without the prefix.`,
      ),
  );
}

function matches(pattern: string, name: string): boolean {
  const literals = pattern.split("*").map((literal) => literal.replace(/\W/g, "\\$&"));
  return new RegExp(`^${literals.join(".*")}$`, "s").test(name);
}

function compileTool(source: ToolSource, definition: NamedTool): CatalogTool {
  const { overrides = {}, prefix = "" } = source;
  const override = (Object.hasOwn(overrides, definition.name) && overrides[definition.name]) || {};
  assertValidOverride(override);

  const ownName = override.name ?? definition.name;
  const name = prefix + ownName;
  if (ownName === "" || !TOOL_NAME.test(name)) {
    throw new Error(`"${name}" is not a valid name. Use 1 to 128 letters, digits, "_", "-" or ".".`);
  }
  const description = override.description ?? definition.description ?? "";
  if (typeof description !== "string") throw new Error("its description must be a string.");
  if (typeof definition.run !== "function") throw new Error("it has no run function.");

  const effect = override.effect ?? (isEffect(definition.effect) ? definition.effect : "destructive");
  return {
    name,
    source: source.name,
    description,
    effect,
    approval: override.approval ?? defaultApproval(effect),
    charge: override.charge ?? "0",
    timeout: override.timeout ?? DEFAULT_TIMEOUT_MS,
    input: compileInput(definition.input),
    run: definition.run.bind(definition) as Tool["run"],
  };
}

function assertValidOverride({ effect, approval, timeout }: Override): void {
  if (effect !== undefined && !isEffect(effect)) {
    throw new Error(`the effect in overrides must be one of ${EFFECTS.join(", ")}.`);
  }
  if (approval !== undefined && !APPROVALS.includes(approval)) {
    throw new Error(`the approval in overrides must be one of ${APPROVALS.join(", ")}.`);
  }
  if (timeout !== undefined && !(timeout >= 1 && timeout <= MAX_TIMEOUT_MS)) {
    throw new Error("the timeout in overrides must be between 1 ms and 24 days.");
  }
}

function assertNameIsFree({ name, source }: CatalogTool, byName: Map<string, CatalogTool>): void {
  const holder = byName.get(name);
  if (!holder) return;
  const cure =
    holder.source === source
      ? "Rename one of the two."
      : "Give one source a `prefix`, or one tool another `name` in `overrides`.";
  throw new Error(`the name "${name}" is already taken in source "${holder.source}". ${cure}`);
}

function isEffect(value: unknown): value is Effect {
  return EFFECTS.includes(value as Effect);
}

function effectHint(tool: CatalogTool, definition: NamedTool): string {
  if (tool.effect !== "destructive" || isEffect(definition.effect)) return "";
  return ` It counts as destructive, since its own effect is not one of ${EFFECTS.join(", ")}.`;
}
