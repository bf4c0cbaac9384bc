import type { MatchLogic, ModelInfo } from "@pydantic/genai-prices";

const MONTH = "(?:0[1-9]|1[0-2])";
const DAY = "(?:0[1-9]|[12][0-9]|3[01])";
const YEAR = "20[2-9][0-9]";

const SNAPSHOT = [
  "-latest",
  `-${YEAR}-${MONTH}-${DAY}`,
  `[-@]${YEAR}${MONTH}${DAY}`,
  `-${MONTH}${DAY}`,
  `-2[3-9]${MONTH}`,
  `-${MONTH}-${YEAR}`,
].join("|");
const GOOGLE_SNAPSHOT = `${SNAPSHOT}|-${MONTH}-${DAY}|-00[1-9]|-v2@${YEAR}${MONTH}${DAY}|@default`;

// The catalog lists computer-use-preview only as computer-use.
const USUAL_DECORATION = new RegExp(`(?:(?<=^computer-use)-preview)?(?:${SNAPSHOT})?$`);
const DECORATIONS = new Map([
  ["google", new RegExp(`(?:-preview)?(?:${GOOGLE_SNAPSHOT}|-customtools)?$`)],
  // "regional." is how the catalog's ids stand for any region. A "-v2" is another model unless it is listed.
  [
    "aws",
    new RegExp(`^(?:global|regional|us|us-gov|eu|apac|au|ca|in|jp)\\.|(?:${SNAPSHOT})?(?:-v1)?(?::0)?$`, "g"),
  ],
]);

const RESOURCE_PATHS = new Map([
  ["google", /^(?:(?:publishers\/(?:google|anthropic)\/)?models|google)\//],
  ["aws", /^arn:aws(?:-us-gov)?:bedrock:[a-z0-9-]*:\d*:(?:inference-profile|foundation-model)\//],
]);

/** A requested name as the catalog would spell it: in lower case, and without the path to it. */
export function bareName(providerId: string, requested: string): string {
  const name = requested.toLowerCase();
  const path = RESOURCE_PATHS.get(providerId);
  return path ? name.replace(path, "") : name;
}

/** A bare name without its snapshot, version, region, or the owner of a fine-tune. */
export function stemOf(providerId: string, name: string): string {
  return name
    .replace(/^(ft:[^:]+):.*$/, "$1")
    .replace(/\.ft-[\w-]+$/, ".ft-")
    .replace(DECORATIONS.get(providerId) ?? USUAL_DECORATION, "");
}

export function stemsOf(providerId: string, model: ModelInfo): string[] {
  return [model.id, ...spelledOut(model.match)].map((name) => stemOf(providerId, name.toLowerCase()));
}

/** The names in a rule. What the catalog means as a part of a name counts here only as a whole one. */
function spelledOut(rule: MatchLogic): string[] {
  if ("or" in rule) return rule.or.flatMap(spelledOut);
  if ("and" in rule) return rule.and.flatMap(spelledOut);
  return "regex" in rule ? [] : Object.values(rule);
}
