// Says why text is not YAML or JSON. No message quotes the text, since a line may have a secret on it.
import type { ErrorCode, YAMLError } from "yaml";

export const NEEDS_QUOTES = "A value that starts with a sign such as * ! | > @ or % needs quotes.";

/** What is often pasted or typed, and which the parser describes only by its effect. */
const habits: [pattern: RegExp, cause: string][] = [
  [/^\s*```/, "This line is a Markdown fence. Take it out, and the one that closes it."],
  [/(^|[\s,{[])\/[/*](\s|$)|^\s*\/[/*]/, "A comment starts with #, not with // or /*."],
  [
    /^[^#"']*[\u00a0\u2000-\u200b\u202f\u3000]/,
    "This line has a no-break space or another unusual one. Type plain spaces in its place.",
  ],
  [/[{[,:]\s*\$\{.*\}.*[,}\]]/, 'Inside { } or [ ], a variable needs quotes: "${NAME}".'],
];

const causes: Partial<Record<ErrorCode, string>> = {
  BAD_ALIAS: NEEDS_QUOTES,
  BAD_DIRECTIVE: NEEDS_QUOTES,
  BAD_SCALAR_START: NEEDS_QUOTES,
  TAG_RESOLVE_FAILED: NEEDS_QUOTES,
  BAD_DQ_ESCAPE: "Inside double quotes, \\ starts an escape. Write \\\\, or use single quotes.",
  BLOCK_AS_IMPLICIT_KEY:
    "Check this line's indentation, and put quotes around a value that has a colon in it.",
  DUPLICATE_KEY: "This key is given twice.",
  MULTILINE_IMPLICIT_KEY: "This line lacks a colon and a space after its key, or a comma at its end.",
  MULTIPLE_DOCS: "A second document starts here. The config is one, so take the --- out.",
  RESOURCE_EXHAUSTION: "This is nested too deeply.",
  TAB_AS_INDENT: "YAML is indented with spaces, not tabs.",
};

export const habitIn = (line: string): string | undefined =>
  habits.find(([pattern]) => pattern.test(line.slice(0, 1000)))?.[1];

export function explain({ code, message }: YAMLError, line: string): string {
  if (message.startsWith("Block scalar header")) return NEEDS_QUOTES;
  // What follows a colon in the parser's own message is taken from the file.
  return habitIn(line) ?? causes[code] ?? `${message.replace(/: .*/s, "")}.`;
}
