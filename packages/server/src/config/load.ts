import { homedir } from "node:os";
import { dirname, resolve } from "node:path";
import { check, isLoopback, matchesPattern, type Problem, quote, suggest } from "@tollway/base";
import { gatewayErrors, modelNamesOf } from "@tollway/gateway";
import { isPostgresUrl } from "@tollway/store";
import { UserError } from "../user-error.ts";
import type { ConfigFiles } from "./files.ts";
import { configSchema, type Settings } from "./schema.ts";
import { readSource, type Source } from "./source.ts";

const SHORTEST_SAFE_KEY = 16;

export interface Config extends Settings {
  /** What relative paths start from. */
  directory: string;
  /** Things that work, but that the operator probably did not mean. */
  warnings: string[];
  describe: Source["describe"];
}

function reviewSecrets(settings: Settings): { errors: Problem[]; warnings: Problem[] } {
  const required = isPostgresUrl(settings.database) ? (["adminKey", "secret"] as const) : [];
  const errors: Problem[] = required
    .filter((key) => !settings[key])
    .map((key) => ({
      path: ["database"],
      message: `is PostgreSQL, which needs ${key} set, so that every node has the same one`,
    }));
  if (settings.readKey?.some((key) => settings.adminKey?.includes(key))) {
    errors.push({ path: ["readKey"], message: "is also an admin key, so it could change anything" });
  }
  return {
    errors,
    warnings: (["adminKey", "readKey"] as const)
      .filter((key) => settings[key]?.some((value) => value.length < SHORTEST_SAFE_KEY))
      .map((key) => ({
        path: [key],
        message: `is under ${SHORTEST_SAFE_KEY} characters, so it can be guessed`,
      })),
  };
}

function reviewSignIn({ auth, publicUrl, listen }: Settings): Problem[] {
  const host = publicUrl ? new URL(publicUrl).hostname : listen.host;
  if (!auth.oauth || isLoopback(host) || publicUrl?.startsWith("https:")) return [];
  return [
    { path: ["auth", "oauth"], message: "needs an https publicUrl for agents on other machines to sign in" },
  ];
}

/** A name in a plan that matches nothing on offer is most likely misspelt. Either side may be a pattern. */
function ifIdle(path: Problem["path"], pattern: string, what: string, offered: string[]): Problem[] {
  const matches = (name: string) => matchesPattern(pattern, name) || matchesPattern(name, pattern);
  if (pattern === "*" || offered.some(matches)) return [];
  return [
    {
      path,
      message: `is ${quote(pattern)}, which matches none of the ${what}. ${suggest(pattern, offered)}`,
    },
  ];
}

export function idleNames({ plans }: Settings, field: "models" | "tools", offered: string[]): Problem[] {
  return [...plans].flatMap(([plan, fields]) =>
    (fields[field] ?? []).flatMap((pattern, at) =>
      ifIdle(["plans", plan, field, at], pattern, field, offered),
    ),
  );
}

function idleCharges({ plans }: Settings, models: string[]): Problem[] {
  return [...plans].flatMap(([plan, { charges = {} }]) =>
    Object.keys(charges).flatMap((name) => ifIdle(["plans", plan, "charges", name], name, "models", models)),
  );
}

/** A path in the config starts from the config's folder, or with ~/ from the home folder. */
export const resolvePath = (directory: string, path: string): string =>
  /^~[/\\]/.test(path) ? resolve(homedir(), path.slice(2)) : resolve(directory, path);

export function toConfig({ data, describe }: Source, directory: string): Config {
  function refuse(problems: Problem[]): UserError {
    const byLine = problems.map(describe).sort(new Intl.Collator("en", { numeric: true }).compare);
    return new UserError(byLine.join("\n"));
  }
  const result = check(configSchema, data);
  if (result.problems) throw refuse(result.problems);
  const settings = result.value;

  for (const provider of Object.values(settings.providers))
    provider.ca &&= resolvePath(directory, provider.ca);

  const secrets = reviewSecrets(settings);
  const errors = [...secrets.errors, ...gatewayErrors(settings)];
  if (errors.length > 0) throw refuse(errors);
  const models = modelNamesOf(settings);
  const warnings = [
    ...secrets.warnings,
    ...reviewSignIn(settings),
    ...idleNames(settings, "models", models),
    ...idleCharges(settings, models),
  ].map(describe);
  const database = isPostgresUrl(settings.database)
    ? settings.database
    : resolvePath(directory, settings.database);
  return { ...settings, database, directory, warnings, describe };
}

export function loadConfig(file: string, environment = process.env, files?: ConfigFiles): Config {
  return toConfig(readSource(file, environment, undefined, files), resolve(dirname(file)));
}

export const publicUrlOf = ({ publicUrl }: Settings): string | undefined => publicUrl?.replace(/\/+$/, "");

/** Where a client on this machine reaches a server that listens at this address. */
export function localUrl({ host, port }: Settings["listen"]): string {
  const reachable = { "0.0.0.0": "127.0.0.1", "::": "::1" }[host] ?? host;
  return `http://${reachable.includes(":") ? `[${reachable}]` : reachable}:${port}`;
}
