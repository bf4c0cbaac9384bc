import {
  amount,
  check,
  duration,
  flag,
  headerName,
  headerValue,
  httpUrl,
  integer,
  location,
  memorySize,
  name,
  names,
  section,
  size,
  text,
} from "@tollway/base";
import { z } from "zod";

const path = (what: string) => text(4096).refine((typed) => typed.trim(), `is empty. It must be ${what}`);

/** A misspelt placeholder would be sent as it stands, the same for every tenant. */
const template = <Schema extends z.ZodType<string>>(schema: Schema) =>
  schema.refine(
    (typed) => !/\{\s*\w+\s*\}/.test(typed.replace(/\{(tenant|user)\}/g, "")),
    "has a placeholder other than {tenant} and {user}",
  );

const override = z.strictObject({
  name: name.optional(),
  description: text(100_000).optional(),
  effect: z.enum(["read", "write", "destructive"]).optional(),
  approval: z.enum(["none", "confirm", "review"]).optional(),
  charge: amount.optional(),
  timeout: duration.optional(),
});

const common = {
  prefix: text(64).optional(),
  include: names.optional(),
  exclude: names.optional(),
  bind: z.record(name, template(text(1000))).optional(),
  overrides: section(z.record(name, section(override))),
  search: flag.optional(),
  location: location.optional(),
};

const headers = z.record(headerName, template(headerValue)).optional();

/** Kept as typed, since the product compares the JWT's `aud` with it: `httpUrl` would add a slash to an origin. */
const audience = text(4096).refine(
  (typed) => httpUrl.safeParse(typed).success,
  "must be an http:// or https:// URL with no user name or password",
);

const program = z.strictObject({
  command: path("a program's name or path"),
  args: z.array(text(100_000)).max(1000).optional(),
  env: z.record(name, text(100_000)).optional(),
  cwd: path("the path of a folder").optional(),
});

// A union would report the problems of both forms.
const server = z.unknown().transform((given, context) => {
  const isProgram = typeof given === "object" && given !== null && !Array.isArray(given);
  const result = isProgram ? check(program, given) : check(audience, given);
  if (!result.problems) return result.value;
  const message =
    "must be an http:// or https:// URL with no user name or password, or { command, args } for a program";
  for (const problem of isProgram ? result.problems : [{ message }])
    context.addIssue({ code: "custom", ...problem });
  return z.NEVER;
});

const sandboxLimits = z
  .strictObject({
    compute: duration.refine((ms) => ms >= 100, "must be at least 100ms"),
    memory: size.refine((bytes) => bytes >= 2 ** 21, "must be at least 2MB"),
    output: size.refine((bytes) => bytes >= 1024, "must be at least 1KB"),
    calls: integer(0, 10_000),
    concurrent: integer(1, 1000),
    concurrentPerTenant: integer(1, 1000),
  })
  .partial();

const sqlDatabase = path("the path of a SQLite file, or a postgres:// URL").refine(
  (typed) => !/^(?!postgres(ql)?:)[\w+]+:\/\//i.test(typed),
  "must be the path of a SQLite file, or a postgres:// URL",
);

const sqlTable = z.strictObject({
  columns: z.array(name).max(500),
  tenantColumn: name.optional(),
  userColumn: name.optional(),
  shared: flag.optional(),
  from: name.optional(),
  description: text(10_000).optional(),
});

const sqlLimits = z
  .strictObject({
    time: duration.refine((ms) => ms >= 100, "must be at least 100ms"),
    memory: memorySize.refine((bytes) => bytes >= 2 ** 26, "must be at least 64MB"),
    copyRows: integer(1, 1e9),
    copyBytes: memorySize,
    resultRows: integer(1, 1e6),
    resultBytes: size,
    concurrent: integer(1, 1000),
    concurrentPerTenant: integer(1, 1000),
  })
  .partial();

/** By the key that says what kind a source is. */
const kinds = {
  module: z.strictObject({ module: path("the path of a module"), ...common }),
  openapi: z.strictObject({
    openapi: path("the path or the URL of a document"),
    url: audience.optional(),
    headers,
    ...common,
  }),
  mcp: z.strictObject({
    mcp: server,
    headers,
    resources: flag.optional(),
    prompts: flag.optional(),
    ...common,
  }),
  sql: z.strictObject({
    sql: sqlDatabase,
    tables: section(z.record(name, section(sqlTable))),
    limits: section(sqlLimits),
    ...common,
  }),
  sandbox: z.strictObject({ sandbox: z.enum(["javascript"]), limits: section(sandboxLimits), ...common }),
};

export type SourceKind = keyof typeof kinds;
export type SourceConfig<Kind extends SourceKind = SourceKind> = z.output<(typeof kinds)[Kind]>;

const KINDS = Object.keys(kinds) as SourceKind[];

export const kindOf = (source: object) => KINDS.find((kind) => kind in source) as SourceKind;

/** Every key of any kind, so that a misspelt kind gets a suggestion. */
const anyKind = z.strictObject(
  Object.fromEntries(
    Object.values(kinds).flatMap(({ shape }) =>
      Object.keys(shape).map((key) => [key, z.unknown().optional()]),
    ),
  ),
);

const source = section(anyKind).transform((given, context): SourceConfig => {
  const named = KINDS.filter((kind) => kind in given);
  const result =
    named.length === 1
      ? check(kinds[kindOf(given)], given)
      : { problems: [{ path: [], message: `must have exactly one of ${KINDS.join(", ")}` }] };
  if (!result.problems) return result.value;
  for (const problem of result.problems) context.addIssue({ code: "custom", ...problem });
  return z.NEVER;
});

export const toolsConfig = section(z.record(name, source));
