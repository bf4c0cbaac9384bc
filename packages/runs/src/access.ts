// Who may see a run, and so also cancel it and answer it.
import type { Authority } from "@tollway/accounts";
import { matchesPattern } from "@tollway/base";

const linksOf = ({ makers, own }: Authority) => [...makers, own];

// Read as a name, a pattern matches another pattern only if all that it stands for does.
const covers = (wider: string[], names: string[]) =>
  names.every((name) => wider.some((pattern) => matchesPattern(pattern, name)));

/** Whether the reader could itself have done all that the run can. */
function isAsWide(reader: Authority, run: Authority, model: string): boolean {
  const toolLists = [["*"], ...linksOf(run).flatMap(({ tools }) => (tools ? [tools] : []))];
  return linksOf(reader).every(
    ({ models = ["*"], tools = ["*"] }) =>
      covers(models, [model]) && toolLists.some((list) => covers(tools, list)),
  );
}

/** A key that can name any user, and has named none, speaks for them all. */
export const isForAllUsers = ({ actAs, user }: Authority): boolean => actAs && user === null;

export function maySee(reader: Authority, run: Authority, model: string): boolean {
  if (reader.tenant !== run.tenant || (reader.user !== run.user && !isForAllUsers(reader))) return false;
  if (run.makers.some(({ id }) => id === reader.own.id)) return true;
  // Passes that name no user are held by strangers to each other.
  if (reader.user === null && reader.own.kind === "pass") return false;
  return isAsWide(reader, run, model);
}
