// Who may see a run, and so also cancel it and answer it, and who may do what with memories.
import type { Authority } from "@tollway/accounts";
import { matchesPattern, TollwayError } from "@tollway/base";
import type { Settings } from "./rows.ts";

const MEMORY_TOOLS = ["search_memory", "remember", "correct_memory", "forget"] as const;

export type MemoryTool = (typeof MEMORY_TOOLS)[number];
type Links = Authority["makers"];

const linksOf = ({ makers, own }: Authority) => [...makers, own];

// Read as a name, a pattern matches another pattern only if all that it stands for does.
const covers = (wider: string[], names: string[]) =>
  names.every((name) => wider.some((pattern) => matchesPattern(pattern, name)));

/** Passes that name no user are held by strangers to each other. */
const isStranger = ({ user }: Authority, links: Links): boolean =>
  user === null && links.some(({ kind }) => kind === "pass");

/** A memory steers later runs and quotes what they saw, so a narrow credential gets only what it was given. */
function whyNot(tool: MemoryTool, holder: Authority, links = linksOf(holder)): string | undefined {
  if (isStranger(holder, links)) return "A pass that names no user has no memories. Give it a user.";
  if (holder.readOnly && tool !== "search_memory") return "A read-only credential cannot change memories.";
  const isListed = links.every(({ tools = ["*"] }) => covers(tools, [tool]));
  return isListed ? undefined : `This use of memories needs "${tool}" among the credential's tools.`;
}

export function permitMemory(tool: MemoryTool, holder: Authority, links: Links = linksOf(holder)): void {
  const reason = whyNot(tool, holder, links);
  if (reason) throw new TollwayError("not_allowed", reason);
}

/** Its makers decide, since a run's own list is only of the product's tools. */
export const memoryToolsOf = (run: Authority): MemoryTool[] =>
  MEMORY_TOOLS.filter((tool) => !whyNot(tool, run, run.makers));

/** Whether the reader could itself have done all that the run can. */
function isAsWide(reader: Authority, run: Authority, { model, memory }: Settings): boolean {
  if (memory && memoryToolsOf(run).some((tool) => whyNot(tool, reader))) return false;
  const toolLists = [["*"], ...linksOf(run).flatMap(({ tools }) => (tools ? [tools] : []))];
  return linksOf(reader).every(
    ({ models = ["*"], tools = ["*"] }) =>
      covers(models, [model]) && toolLists.some((list) => covers(tools, list)),
  );
}

/** A key that can name any user, and has named none, speaks for them all. */
export const isForAllUsers = ({ actAs, user }: Authority): boolean => actAs && user === null;

export function maySee(reader: Authority, run: Authority, settings: Settings): boolean {
  if (reader.tenant !== run.tenant || (reader.user !== run.user && !isForAllUsers(reader))) return false;
  // Before the makers, since all of an issuer's JWTs have one id whatever their scope.
  if (reader.readOnly && !run.readOnly) return false;
  if (run.makers.some(({ id }) => id === reader.own.id)) return true;
  return !isStranger(reader, linksOf(reader)) && isAsWide(reader, run, settings);
}
