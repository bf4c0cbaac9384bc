// One script in a WebAssembly instance of its own, so that nothing of it is left for the next.
import { type HostFunction, type JSValueHandle, QuickJS } from "quickjs-wasi";
import { messageOf } from "../values.ts";
import type { Answer, Ending, FromWorker, Script } from "./messages.ts";
import { PRELUDE } from "./prelude.ts";

const STACK_BYTES = 256 * 1024;
/** Of all of a script's calls together, since they may wait in the server's memory. */
const MAX_ARGUMENT_LENGTH = 16 * 2 ** 20;
const FILE = "script";
const NO_SUCH_FILE = 8;

type Verdict = Omit<Ending, "log">;

/** Starts a script, and resolves with the function that hands it its tools' answers. */
export async function startScript(
  wasm: object,
  { code, toolNames, limits }: Script,
  post: (message: FromWorker) => void,
): Promise<(answer: Answer) => void> {
  let verdict: Verdict | undefined;
  let isOver = false;
  let log = "";
  let [calls, unanswered, argumentLength] = [0, 0, 0];
  const fail = (text: string) => (verdict ??= { isOk: false, text });

  const vm = await QuickJS.create({
    wasm,
    memoryLimit: limits.memory,
    maxStackSize: STACK_BYTES,
    timezoneOffset: 0,
    interruptHandler: () => verdict !== undefined,
    // Left alone, this would write to the server's log.
    wasi: () => ({ fd_write: () => NO_SUCH_FILE }),
  });

  const send: HostFunction = (name, args) => {
    const request = { id: ++calls, name: name.toString().slice(0, 200), json: args.toString() };
    argumentLength += request.json.length;
    if (calls > limits.calls) fail(`It passed the limit of ${limits.calls} tool calls.`);
    if (argumentLength > MAX_ARGUMENT_LENGTH) fail("Its calls passed the limit of 16 MB of arguments.");
    if (!verdict) post({ request });
    unanswered++;
    return vm.newNumber(request.id);
  };
  const write: HostFunction = (line) => {
    if (log.length <= limits.output) log += `${line.toString()}\n`;
    return vm.undefined;
  };
  const finish: HostFunction = (isOk, text, failedCall) => {
    verdict ??= { isOk: vm.dump(isOk) === true, text: text.toString(), failedCall: failedCall.toNumber() };
    return vm.undefined;
  };

  /** Lets the script go on until it has ended or waits for a tool. */
  function advance(step: () => void): void {
    if (isOver) return;
    try {
      step();
      vm.executePendingJobs();
    } catch (error) {
      fail(explain(error, limits.memory));
    }
    if (unanswered === 0) fail("It waits for a promise that nothing can settle.");
    if (!verdict) return;
    isOver = true;
    const text = cut(verdict.isOk ? verdict.text : withOwnFrames(verdict.text), limits.output);
    post({ ending: { ...verdict, text, log: cut(log, limits.output) } });
  }

  let controls: JSValueHandle;
  const control = (name: string, ...args: JSValueHandle[]) => {
    vm.callFunction(controls.getProp(name), vm.undefined, ...args).dispose();
    for (const handle of args) handle.dispose();
  };
  advance(() => {
    const doors = Object.entries({ send, write, finish }).map(([name, door]) => vm.newFunction(name, door));
    const names = vm.newString(JSON.stringify(toolNames));
    controls = vm.callFunction(vm.evalCode(PRELUDE, "prelude"), vm.undefined, ...doors, names);
    // On one line, so that an error's line is the script's own.
    control("start", vm.evalCode(`(async () => { ${code}\n})`, FILE));
  });
  return ({ id, isOk, json }) =>
    advance(() => {
      unanswered--;
      control("answer", vm.newNumber(id), vm.newNumber(Number(isOk)), vm.newString(json));
    });
}

function explain(error: unknown, memory: number): string {
  const message = messageOf(error);
  if (/out of memory/.test(message)) return `It passed the limit of ${memory / 2 ** 20} MB of memory.`;
  return error instanceof Error ? `${error.name}: ${message}\n${error.stack}` : message;
}

/** Of a stack, the first few places that are in the script. */
function withOwnFrames(text: string): string {
  const lines = text.trimEnd().split("\n");
  const isFrame = (line: string) => line.startsWith("    at ");
  const frames = lines.filter((line) => isFrame(line) && line.includes(`${FILE}:`)).slice(0, 3);
  return [...new Set(lines.filter((line) => !isFrame(line))), ...frames].join("\n");
}

function cut(text: string, maxBytes: number): string {
  if (Buffer.byteLength(text) <= maxBytes) return text;
  const kept = Buffer.from(text.slice(0, maxBytes)).toString("utf8", 0, maxBytes);
  return `${kept}\n[Cut at the limit of ${maxBytes / 1024} KB. Return or log less.]`;
}
