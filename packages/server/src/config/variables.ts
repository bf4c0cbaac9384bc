import { statSync } from "node:fs";
import { join } from "node:path";
import { parse as parseDotenv } from "dotenv";
import { readText } from "./text.ts";

// `$${` is a literal `${`. The last branch catches a reference that is not well formed.
const REFERENCE = /\$\$\{|\$\{([a-z_]\w*)(?::-((?:(?!\$\{)[^}])*))?\}|\$\{/gi;

/** The environment, laid over the .env in `directory`. */
export function readVariables(directory: string, environment: NodeJS.ProcessEnv): NodeJS.Dict<string> {
  const file = join(directory, ".env");
  // Python projects often have a folder by this name.
  const exists = statSync(file, { throwIfNoEntry: false })?.isFile();
  return { ...(exists ? parseDotenv(readText(file)) : {}), ...environment };
}

export function substitute(
  text: string,
  variables: NodeJS.Dict<string>,
  complain: (message: string) => void,
): string {
  // Taken as it stands, `adminKey: $ADMIN_KEY` would be a key that anyone can guess.
  if (/^\$[A-Z_][A-Z\d_]*$/.test(text)) complain("A variable needs braces: write ${NAME}, not $NAME.");
  return text.replace(REFERENCE, (whole, name: string | undefined, fallback: string | undefined) => {
    if (whole === "$${") return "${";
    if (!name) {
      complain("A variable is written ${NAME} or ${NAME:-default}. For the text itself, write $${.");
      return whole;
    }
    const set = Object.hasOwn(variables, name) ? variables[name] : undefined;
    const value = fallback === undefined ? set : set || fallback;
    if (value === undefined)
      complain(`${name} is not set, in the environment or in a .env beside this file.`);
    return value ?? whole;
  });
}
