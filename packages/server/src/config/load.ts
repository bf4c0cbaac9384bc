import { dirname, resolve } from "node:path";
import { check, type Problem } from "@tollway/base";
import { reviewModels } from "@tollway/gateway";
import { isPostgresUrl } from "@tollway/store";
import { UserError } from "../user-error.ts";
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
  return {
    errors: required
      .filter((key) => !settings[key])
      .map((key) => ({
        path: ["database"],
        message: `is PostgreSQL, which needs ${key} set, so that every node has the same one`,
      })),
    warnings: (["adminKey", "readKey"] as const)
      .filter((key) => settings[key]?.some((value) => value.length < SHORTEST_SAFE_KEY))
      .map((key) => ({
        path: [key],
        message: `is under ${SHORTEST_SAFE_KEY} characters, so it can be guessed`,
      })),
  };
}

export function toConfig({ data, describe }: Source, directory: string): Config {
  const refuse = (problems: Problem[]) => new UserError(problems.map(describe).join("\n"));
  const result = check(configSchema, data);
  if (result.problems) throw refuse(result.problems);
  const settings = result.value;

  const reviews = [reviewSecrets(settings), reviewModels(settings)];
  const errors = reviews.flatMap((review) => review.errors);
  if (errors.length > 0) throw refuse(errors);
  const warnings = reviews.flatMap((review) => review.warnings).map(describe);
  const database = isPostgresUrl(settings.database)
    ? settings.database
    : resolve(directory, settings.database);
  return { ...settings, database, directory, warnings, describe };
}

export function loadConfig(file: string, environment = process.env): Config {
  return toConfig(readSource(file, environment), resolve(dirname(file)));
}

/** Where a client on this machine reaches a server that listens at this address. */
export function localUrl({ host, port }: Settings["listen"]): string {
  const reachable = { "0.0.0.0": "127.0.0.1", "::": "::1" }[host] ?? host;
  return `http://${reachable.includes(":") ? `[${reachable}]` : reachable}:${port}`;
}
