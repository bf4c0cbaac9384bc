// Gathers a run's tools: Tollway's, other MCP servers', memory, the plan and questions.
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { messageOf } from "@tollway/base";
import {
  askTool,
  hostedMemory,
  localMemory,
  type LoopTool,
  mcpTools,
  type Memory,
  type MemoryStore,
  memoryTools,
  planTool,
} from "@tollway/loop";
import { z } from "zod";
import { UserError } from "../../user-error.ts";
import { oneLine } from "../print.ts";
import { writePrivately } from "./journal.ts";
import { HOSTED, type Settings } from "./settings.ts";

export type OnElicit = NonNullable<Parameters<typeof mcpTools>[0]["onElicit"]>;

const KEPT_STDERR_LENGTH = 1000;

interface Options {
  mcpKey: string | undefined;
  /** Left out: there is nobody to ask, and servers are told so. */
  formsOf?: (server: string) => OnElicit;
}

export const TOLLWAY = "Tollway";

/** Tried once first, or the model would be refused each note while the run went on as if all were well. */
async function openHostedMemory(url: string, pass: string | undefined): Promise<MemoryStore> {
  const store = hostedMemory({ url, key: pass });
  await store.search("notes", 1).catch((error: unknown) => {
    throw new UserError(`--memory hosted needs a key made with --user. ${messageOf(error)}`);
  });
  return store;
}

export async function openToolkit(settings: Settings, { mcpKey, formsOf }: Options) {
  const { url, account, memory, folder } = settings;
  const servers = settings.mcp.map((typed) => {
    const [, prefix, target = ""] = /^(?:([\w-]+)=)?\s*([^]*)$/.exec(typed) ?? [];
    return { prefix: prefix && `${prefix}_`, target, isUrl: /^https?:\/\//i.test(target) };
  });
  const keyed = servers.find(({ isUrl }) => isUrl);
  const notes = memory
    ? memoryTools(memory === HOSTED ? await openHostedMemory(url, account?.pass) : fileMemory(memory))
    : [];

  const opened = await Promise.allSettled([
    ...(account ? [mcpTools({ url: `${url}/mcp`, key: account.pass, onElicit: formsOf?.(TOLLWAY) })] : []),
    ...servers.map((server) => {
      const { prefix, target, isUrl } = server;
      const onElicit = formsOf?.(`The MCP server ${target.replace(/[?#\s][^]*/, "")}`);
      if (!isUrl) return startServer(target, folder, { prefix, onElicit });
      return mcpTools({ url: target, key: server === keyed ? mcpKey : undefined, prefix, onElicit });
    }),
  ]);
  const connections = opened.flatMap((each) => (each.status === "fulfilled" ? each.value : []));
  const close = () => Promise.allSettled(connections.map((each) => each.close()));
  const failure = opened.find((each) => each.status === "rejected");
  const theirs = connections.flatMap(({ tools }) => tools);
  const names = [...theirs, ...notes].map(({ name }) => name).sort();
  const twin = names.find((name, at) => name === names[at + 1]);
  if (failure || twin) {
    await close();
    throw (
      failure?.reason ??
      new UserError(`Two tools are named "${twin}". Give a server a prefix, as in --mcp NAME=URL.`)
    );
  }
  // A product's tool keeps its name, since the person may have no way to change it.
  const isFree = (tool: LoopTool) => !theirs.some(({ name }) => name === tool.name);
  return { tools: [...theirs, ...notes, ...[planTool, askTool].filter(isFree)], close };
}

/** The SDK gives the program only a few harmless variables of the environment, and so none of our keys. */
async function startServer(line: string, cwd: string, options: { prefix?: string; onElicit?: OnElicit }) {
  const { StdioClientTransport } = await import("@modelcontextprotocol/client/stdio");
  const words = line.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? [];
  const [command = "", ...args] = words.map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, "$1$2"));
  const transport = new StdioClientTransport({ command, args, cwd, stderr: "pipe" });
  let said = "";
  transport.stderr?.on("data", (bytes) => (said = `${said}${bytes}`.slice(-KEPT_STDERR_LENGTH)));
  return mcpTools({ ...options, transport }).catch((error: unknown) => {
    throw new UserError(`${command}: ${messageOf(error)} ${oneLine(said, KEPT_STDERR_LENGTH)}`.trim());
  });
}

const savedNotes = z.array(z.looseObject({ id: z.string(), text: z.string() }));

/** The file is read anew for each call, so that runs side by side see each other's notes. */
function fileMemory(file: string): MemoryStore {
  function read(): Memory[] {
    try {
      const text = existsSync(file) ? readFileSync(file, "utf8").trim() : "";
      return savedNotes.parse(JSON.parse(text || "[]")) as unknown as Memory[];
    } catch {
      throw new UserError(`${file} cannot be read as a JSON list of notes, so it is left alone.`);
    }
  }
  async function change<Result>(edit: (store: MemoryStore) => Promise<Result>): Promise<Result> {
    const notes = read();
    const result = await edit(localMemory(notes));
    mkdirSync(dirname(file), { recursive: true });
    writePrivately(file, notes);
    return result;
  }
  read();
  return {
    add: (note) => change((store) => store.add(note)),
    search: (query, limit) => localMemory(read()).search(query, limit),
    update: (id, text) => change((store) => store.update(id, text)),
    remove: (id) => change((store) => store.remove(id)),
  };
}
