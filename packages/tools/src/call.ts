import { setMaxListeners } from "node:events";
import type { CallToolResult } from "@modelcontextprotocol/server";
import { approvalRefusal } from "./approval.ts";
import type { CatalogTool } from "./catalog.ts";
import { errorResult, toResult, withinSizeLimit } from "./result.ts";
import type { ToolContext } from "./tool.ts";
import { isRecord, messageOf } from "./values.ts";

// Tollway's codes are in lower case. ECONNREFUSED and its like are faults, whose text is not for tenants.
const REFUSAL_CODE = /^[a-z][a-z0-9_]*$/;

export interface ToolCaller {
  tenant: string;
  user: string | null;
  mayUseTool(name: string): boolean;
}

export interface Admitted {
  id: string;
  /** The host aborts this to end the call at once, as at shutdown. */
  signal?: AbortSignal;
  /** Called exactly once, and awaited before the result is sent. */
  settle(status: "ok" | "error" | "cancelled"): Promise<void>;
}

/** Lets a call in, or rejects with an error whose `code`, such as `budget_exhausted`, says why not. */
export type Admit<Caller> = (
  caller: Caller,
  call: { name: string; source: string; charge: string },
) => Promise<Admitted>;

interface Host<Caller> {
  admit: Admit<Caller>;
  report: (error: unknown) => void;
  closing: AbortSignal;
}

interface Call<Caller = ToolCaller> {
  tool: CatalogTool;
  args: Record<string, unknown>;
  caller: Caller;
  cancelled: AbortSignal;
  progress: ToolContext["progress"];
}

interface Outcome {
  status: Parameters<Admitted["settle"]>[0];
  result: CallToolResult;
}

/** The one road of every tool call, whatever its source: admit, check, run, settle. */
export async function callTool<Caller extends ToolCaller>(
  host: Host<Caller>,
  call: Call<Caller>,
): Promise<CallToolResult> {
  const { name, source, charge } = call.tool;
  let admitted: Admitted;
  try {
    admitted = await host.admit(call.caller, { name, source, charge });
  } catch (error) {
    return refusalResult(error, host.report);
  }

  const stops = admitted.signal ? [host.closing, admitted.signal] : [host.closing];
  const outcome = await runWithinTime(call, stops);
  const result = withinSizeLimit(outcome.result);
  try {
    await admitted.settle(outcome.status);
  } catch (error) {
    // The work is done, and hiding its result would invite the agent to do it twice.
    host.report(error);
  }
  return { ...result, _meta: { ...result._meta, "tollway/callId": admitted.id } };
}

function refusalResult(error: unknown, report: (error: unknown) => void): CallToolResult {
  if (isRecord(error) && typeof error.code === "string" && REFUSAL_CODE.test(error.code)) {
    return withCode(errorResult(messageOf(error)), error.code);
  }
  report(error);
  return withCode(
    errorResult("The call could not be recorded, so it did not run. Try again."),
    "unavailable",
  );
}

/**
 * A timeout or a stop ends the call whether or not the tool returns. A client's cancellation only
 * asks the tool to stop, so that work which completes anyway is still charged.
 */
async function runWithinTime(call: Call, stops: AbortSignal[]): Promise<Outcome> {
  const { name, timeout } = call.tool;
  if (stops.some((stop) => stop.aborted)) {
    return stopped(`The server is stopping, so "${name}" did not run. Try again.`);
  }

  const work = new AbortController();
  const cleanups: (() => void)[] = [];
  const onAbort = (signal: AbortSignal, listener: () => void) => {
    // One signal may serve every call in flight, which Node would warn of as a leak.
    setMaxListeners(0, signal);
    signal.addEventListener("abort", listener);
    cleanups.push(() => signal.removeEventListener("abort", listener));
  };

  try {
    return await new Promise<Outcome>((resolve) => {
      const timer = setTimeout(() => {
        const message = `"${name}" timed out after ${timeout / 1000} s. Its outcome is unknown.`;
        resolve(failed(message));
        work.abort(new DOMException(message, "TimeoutError"));
      }, timeout);
      cleanups.push(() => clearTimeout(timer));

      for (const stop of stops) {
        onAbort(stop, () => {
          resolve(stopped(`The server stopped while "${name}" was running. Its outcome is unknown.`));
          work.abort();
        });
      }
      onAbort(call.cancelled, () => work.abort());
      if (call.cancelled.aborted) work.abort();
      void checkAndRun(call, work.signal).then(resolve);
    });
  } finally {
    for (const cleanup of cleanups) cleanup();
  }
}

async function checkAndRun(call: Call, signal: AbortSignal): Promise<Outcome> {
  const { tool, caller, progress } = call;
  const refusal = approvalRefusal(tool);
  if (refusal) return failed(refusal);

  let returned: unknown;
  try {
    const checked = await tool.input.check(call.args);
    if ("problems" in checked) return failed(`Invalid arguments for "${tool.name}":\n${checked.problems}`);
    signal.throwIfAborted();
    // Copied field by field, because the host's caller may hold credentials.
    const context = { caller: { tenant: caller.tenant, user: caller.user }, signal, progress };
    returned = await tool.run(checked.args, context);
  } catch (error) {
    returned = errorResult(messageOf(error));
  }

  try {
    const result = toResult(returned);
    if (!result.isError) return { status: "ok", result };
    return { status: call.cancelled.aborted ? "cancelled" : "error", result };
  } catch (error) {
    return failed(`"${tool.name}" ran, but its result cannot be sent. ${messageOf(error)}`);
  }
}

function failed(message: string): Outcome {
  return { status: "error", result: errorResult(message) };
}

function stopped(message: string): Outcome {
  return { status: "error", result: withCode(errorResult(message), "unavailable") };
}

function withCode(result: CallToolResult, code: string): CallToolResult {
  return { ...result, _meta: { "tollway/error": code } };
}
