// Turns a config file into plain data, and can say on which line each part of it stands.
import { existsSync, readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { describeProblem, messageOf, type Problem } from "@tollway/base";
import { parse as parseDotenv } from "dotenv";
import {
  type Document,
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  parseDocument,
  visit,
} from "yaml";
import { asTyped } from "../numbers-as-typed.ts";
import { UserError } from "../user-error.ts";

const MAX_FILE_BYTES = 4 * 2 ** 20;
const MAX_ALIASES = 10_000;

// `$${` is a literal `${`. The last branch catches a reference that is not well formed.
const REFERENCE = /\$\$\{|\$\{([a-z_]\w*)(?::-([^}]*))?\}|\$\{/gi;

export interface Source {
  data: unknown;
  /** `file:line: what is wrong`. */
  describe(this: void, problem: Problem): string;
}

function readText(file: string): string {
  let bytes: Buffer;
  try {
    if (statSync(file).size > MAX_FILE_BYTES) throw new Error("it is over the limit of 4 MB");
    bytes = readFileSync(file);
  } catch (error) {
    throw new UserError(`${file}: cannot be read: ${messageOf(error)}`);
  }
  // Windows PowerShell saves UTF-16. The decoder drops a byte order mark.
  const encoding = { fffe: "utf-16le", feff: "utf-16be" }[bytes.toString("hex", 0, 2)] ?? "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes).replace(/\r\n?/g, "\n");
  } catch {
    throw new UserError(`${file}: is not UTF-8 text. Save it as UTF-8.`);
  }
}

/** The offset of the deepest part of `path` that the file has. */
function offsetOf(document: Document, path: PropertyKey[]): number {
  let node: unknown = document.contents;
  let offset = 0;
  for (const step of path) {
    if (isAlias(node)) node = node.resolve(document);
    const pair = isMap(node)
      ? node.items.find(({ key }) => isScalar(key) && String(key.value) === step)
      : undefined;
    node = isSeq(node) ? node.items[Number(step)] : pair?.value;
    const place = pair?.key ?? node;
    if (!isNode(place)) break;
    offset = place.range?.[0] ?? offset;
  }
  return offset;
}

function substitute(
  text: string,
  variables: NodeJS.Dict<string>,
  complain: (message: string) => void,
): string {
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

export function readSource(file: string, environment: NodeJS.ProcessEnv): Source {
  if (!existsSync(file)) throw new UserError(`${file}: there is no such file. "tollway init" writes one.`);
  const text = readText(file);
  const lineCounter = new LineCounter();
  const place = (offset: number) => `${file}:${lineCounter.linePos(offset).line}`;

  // Without `prettyErrors` a message does not quote the line, which may have a key on it.
  const document = parseDocument(text, {
    lineCounter,
    merge: true,
    prettyErrors: false,
    uniqueKeys: (a, b) => isScalar(a) && isScalar(b) && a.source === b.source,
  });
  const [error] = [...document.errors, ...document.warnings];
  if (error) {
    const line = text.split("\n")[lineCounter.linePos(error.pos[0]).line - 1] ?? "";
    const hint = /[:,[]\s*\$\{/.test(line) ? ' Inside { } or [ ], a variable needs quotes: "${NAME}".' : "";
    throw new UserError(`${place(error.pos[0])}: ${error.message}.${hint}`);
  }

  const dotenvFile = join(dirname(file), ".env");
  const hasDotenv = statSync(dotenvFile, { throwIfNoEntry: false })?.isFile();
  const variables = { ...(hasDotenv ? parseDotenv(readText(dotenvFile)) : {}), ...environment };
  const complaints: string[] = [];
  visit(document, {
    Scalar(role, node) {
      if (typeof node.value === "number") node.value = asTyped(node.source ?? "");
      if (typeof node.value !== "string" || role === "key") return;
      const complain = (message: string) => complaints.push(`${place(node.range?.[0] ?? 0)}: ${message}`);
      node.value = substitute(node.value, variables, complain);
    },
    Alias(_role, node) {
      if (node.resolve(document)) return;
      complaints.push(`${place(node.range?.[0] ?? 0)}: A value that starts with * needs quotes.`);
    },
  });
  if (complaints.length > 0) throw new UserError(complaints.join("\n"));

  try {
    return {
      data: document.toJS({ maxAliasCount: MAX_ALIASES }),
      describe: (problem) =>
        `${place(offsetOf(document, problem.path))}: ${describeProblem(problem, "The config")}`,
    };
  } catch (cause) {
    throw new UserError(`${file}: ${messageOf(cause)}`);
  }
}
