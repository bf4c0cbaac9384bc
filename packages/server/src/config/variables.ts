import { parse as parseDotenv } from "dotenv";

// `$${` is a literal `${`. The last branch catches a reference that is not well formed.
const REFERENCE = /\$\$\{|\$\{([a-z_]\w*)(?::-((?:(?!\$\{)[^}])*))?\}|\$\{/gi;

/** The environment, laid over the text of a .env. */
export const variablesOf = (dotenv: string, environment: NodeJS.ProcessEnv): NodeJS.Dict<string> => ({
  ...parseDotenv(dotenv),
  ...environment,
});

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
