import { setImmediate } from "node:timers/promises";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { askTool, planTool, runLoop } from "../src/index.ts";
import { eventsOf, never, read, resultsOf, scripted, tool, typesOf, untimed, uses } from "./scripts.ts";

const goal = "Do the job.";

function useFakeClock() {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "performance", "Date"] });
  onTestFinished(() => vi.useRealTimers());
}

describe("resuming", () => {
  function job() {
    const write = tool("write", ({ n }) => `wrote ${n}`, "write");
    const look = read("look", ({ n }) => `saw ${n}`);
    const model = scripted(
      uses(
        ["update_plan", { plan: ["Write"] }],
        ["look", { n: 1 }],
        ["write", { n: 1 }],
        ["write", { n: 2 }],
      ),
      uses("ask_person", ["ask_person", { question: "Which?" }], ["write", { n: 3 }]),
      "Nearly.",
      { text: "Finished.", charge: "0.25" },
    );
    const verify = ({ output }) => output === "Finished.";
    return {
      write,
      look,
      options: { goal, model, tools: [planTool, askTool, look, write], verify, onWait: () => "This." },
    };
  }

  test("from every prefix, the run ends, no write happens twice, and none is lost in silence", async () => {
    const whole = await runLoop(job().options);
    expect(new Set(typesOf(whole)).size).toBe(8);

    for (let length = 0; length <= whole.events.length; length++) {
      const events = JSON.parse(JSON.stringify(whole.events.slice(0, length)));
      const { write, options } = job();
      const heard = [];
      const run = await runLoop({ ...options, events, onEvent: (event) => heard.push(event) });

      expect(run).toMatchObject({ stopReason: "done", output: "Finished.", charge: "0.25" });
      expect(run.events).toEqual([...events, ...heard]);
      const begun = eventsOf({ events }, "tool.called").filter(({ name }) => name === "write");
      const written = [
        ...begun.map((event) => event.arguments),
        ...write.call.mock.calls.map(([args]) => args),
      ];
      expect(written).toEqual([{ n: 1 }, { n: 2 }, { n: 3 }]);
      const isInsideWrite = length > 0 && events.at(-1) === begun.at(-1);
      expect(resultsOf(run).filter((text) => text.startsWith("The outcome is unknown"))).toHaveLength(
        isInsideWrite ? 1 : 0,
      );
      expect(resultsOf(run)).toContain("saw 1");
      expect(resultsOf(run)).toHaveLength(7);
    }
  });

  test("whichever event fails to be stored, nothing more is recorded or called", async () => {
    const { length } = (await runLoop(job().options)).events;
    for (let failAt = 1; failAt <= length; failAt++) {
      const { write, look, options } = job();
      const calls = () => [write.call, look.call, options.model].map(({ mock }) => mock.calls.length);
      let callsAtFailure;
      const onEvent = vi.fn(async () => {
        await setImmediate();
        if (onEvent.mock.calls.length < failAt) return;
        callsAtFailure = calls();
        throw new Error("Fenced out.");
      });
      await expect(runLoop({ ...options, onEvent })).rejects.toThrow("Fenced out.");
      await setImmediate();
      expect(onEvent).toHaveBeenCalledTimes(failAt);
      expect(calls()).toEqual(callsAtFailure);
    }
  });

  test("a read that has become a write since is not repeated", async () => {
    const model = scripted(uses("look"), "Done.");
    const { events } = await runLoop({ goal, model, tools: [read("look")] });
    const changed = tool("look");
    const run = await runLoop({ model, tools: [changed], events: events.slice(0, 3) });
    expect(resultsOf(run)[0]).toMatch(/^The outcome is unknown/);
    expect(changed.call).not.toHaveBeenCalled();
  });

  test("suspending lets a write finish, starts nothing more, and does not end the run", async () => {
    const shutdown = new AbortController();
    const model = scripted(uses("first", "second"), "Done.");
    const first = tool("first", async (_args, { signal }) => {
      shutdown.abort();
      await setImmediate();
      return `aborted: ${signal.aborted}`;
    });
    const tools = [first, tool("second")];
    const run = await runLoop({ goal, model, tools, suspend: shutdown.signal });
    expect(run.status).toBe("suspended");
    expect(run.stopReason).toBeUndefined();
    expect(resultsOf(run)).toEqual(["aborted: false"]);

    const resumed = await runLoop({ model, tools, events: run.events });
    expect(resumed.stopReason).toBe("done");
    expect(resultsOf(resumed)).toEqual(["aborted: false", "ok"]);
  });

  test("suspending cuts off a model call, whose id is kept", async () => {
    const shutdown = new AbortController();
    const model = (_request, { onMetered }) => {
      onMetered({ callId: "call_1" });
      shutdown.abort();
      return never();
    };
    const run = await runLoop({ goal, model, suspend: shutdown.signal });
    expect(run.status).toBe("suspended");
    expect(run.events.at(-1)).toMatchObject({ type: "model.failed", callId: "call_1" });
    expect((await runLoop({ model: scripted("Done."), events: run.events })).output).toBe("Done.");
  });
});

describe("parallel calls", () => {
  test("reads overlap up to the bound, writes run alone and in order, and onEvent never overlaps", async () => {
    const log = [];
    const work = async ({ n }) => {
      log.push(`+${n}`);
      for (let turn = 0; turn < (n === 1 ? 40 : 10); turn++) await setImmediate();
      log.push(`-${n}`);
      return String(n);
    };
    let listening = 0;
    const onEvent = async () => {
      expect(++listening).toBe(1);
      await setImmediate();
      listening--;
    };
    const names = ["look", "look", "look", "write", "write", "look"];
    const model = scripted(uses(...names.map((name, at) => [name, { n: at + 1 }])), "Done.");
    await runLoop({
      goal,
      model,
      tools: [read("look", work), tool("write", work)],
      limits: { parallel: 2 },
      onEvent,
    });

    expect(log.join(" ")).toBe("+1 +2 -2 +3 -3 -1 +4 -4 +5 -5 +6 -6");
    expect(model.mock.calls[1][0].messages.slice(2).map(({ text }) => text)).toEqual([
      "1",
      "2",
      "3",
      "4",
      "5",
      "6",
    ]);
  });
});

describe("waiting", () => {
  const asking = () => ({
    goal,
    model: scripted(uses(["ask_person", { question: "Which?" }]), "Done."),
    tools: [askTool],
  });

  test("a question waits at no cost, and takes its answer on resuming", async () => {
    const options = asking();
    const { status, waiting, events } = await runLoop(options);
    expect(status).toBe("waiting");
    expect(waiting).toEqual([
      { step: 1, id: "call00001", name: "ask_person", arguments: { question: "Which?" }, question: "Which?" },
    ]);
    expect(await runLoop({ ...options, events, onWait: () => false })).toMatchObject({
      status,
      waiting,
      events,
    });
    expect(options.model).toHaveBeenCalledOnce();

    const run = await runLoop({ ...options, events, answers: { call00001: "The red one." } });
    expect(run).toMatchObject({ stopReason: "done", waiting: [] });
    expect(resultsOf(run)).toEqual(["The red one."]);
  });

  test("a run that waits can be cancelled, in process or on resuming", async () => {
    const { events } = await runLoop(asking());
    expect((await runLoop({ ...asking(), events, signal: AbortSignal.abort() })).stopReason).toBe(
      "cancelled",
    );
    const cancel = new AbortController();
    const onWait = () => (cancel.abort(), never());
    expect((await runLoop({ ...asking(), onWait, signal: cancel.signal })).stopReason).toBe("cancelled");
  });

  const gated = (expiresAt) =>
    tool("delete", () => ({ text: "", needs: { approval: { id: "a", expiresAt } } }));

  test("nothing overtakes a call that waits, and a handler that changes nothing is asked once", async () => {
    const later = tool("later");
    const onWait = vi.fn();
    const run = await runLoop({
      goal,
      model: scripted(uses("delete", "later")),
      tools: [gated(), later],
      onWait,
    });
    expect(run.status).toBe("waiting");
    expect(onWait).toHaveBeenCalledOnce();
    expect(later.call).not.toHaveBeenCalled();
  });

  test("nor does a second call to a tool whose approval is for another that it called", async () => {
    const code = tool("run_code", () => ({ text: "", needs: { approval: { id: "a", tool: "delete" } } }));
    await runLoop({ goal, model: scripted(uses("run_code", "run_code")), tools: [code] });
    expect(code.call).toHaveBeenCalledOnce();
  });

  test("an approved call runs at once, and does not expire while the next one waits", async () => {
    useFakeClock();
    const expiresAt = new Date(Date.now() + 60_000).toISOString();
    const approved = new Set();
    const publish = {
      ...tool("publish", ({ id }) =>
        approved.has(id) ? id : { text: "", needs: { approval: { id, tool: "publish", expiresAt } } },
      ),
      awaitApproval: async ({ id }) => (id === "a" ? approved.add(id) : vi.advanceTimersByTime(60_000)),
    };
    const model = scripted(uses(["publish", { id: "a" }], ["publish", { id: "b" }]), "Done.");
    const run = await runLoop({ goal, model, tools: [publish], onWait() {} });
    expect(resultsOf(run)).toEqual(["a", "Not run: its approval has expired."]);
    expect(publish.call).toHaveBeenCalledTimes(3);
  });

  test("an approval that has expired goes back to the model", async () => {
    const options = {
      goal,
      model: scripted(uses("delete"), "Done."),
      tools: [gated("2020-01-01T00:00:00Z")],
    };
    const run = await runLoop({ ...options, events: (await runLoop(options)).events });
    expect(resultsOf(run)).toEqual(["Not run: its approval has expired."]);
  });

  test("time: a wait for a person does not count, and work in an earlier process does", async () => {
    useFakeClock();
    const slow = read("slow", ({ n }) => (vi.advanceTimersByTime(40_000), String(n)));
    const options = {
      goal,
      model: scripted(
        uses(["slow", { n: 1 }], ["ask_person", { question: "Well?" }]),
        uses(["ask_person", { question: "And?" }]),
        uses(["slow", { n: 2 }]),
        "Done.",
      ),
      tools: [slow, askTool],
      limits: { time: "1m" },
    };
    const onWait = ({ question }) => (vi.advanceTimersByTime(3_600_000), question === "Well?" && "Yes.");
    const first = await runLoop({ ...options, onWait });
    expect(first.status).toBe("waiting");
    expect(first.events.at(-1).elapsedMs).toBe(40_000);

    const run = await runLoop({ ...options, events: first.events, onWait: () => "Go on." });
    expect(run.events.slice(-2).map(untimed)).toMatchObject([
      { type: "tool.called", name: "slow" },
      { stopReason: "time" },
    ]);
    expect(vi.getTimerCount()).toBe(0);
  });
});

describe("retries", () => {
  const fault = (fields) => Object.assign(new Error("Overloaded."), { retryable: true, ...fields });

  test("back off, honour the server's wait, count every charge, and repeat no tool call", async () => {
    useFakeClock();
    const write = tool("write");
    const times = [];
    const replies = [uses("write"), fault(), fault(), fault({ retryAfterMs: 45_000 }), { text: "Done." }];
    const model = async (_request, { onMetered }) => {
      onMetered({ charge: "0.1" });
      const reply = replies[times.push(Date.now()) - 1];
      if (reply instanceof Error) throw reply;
      return reply;
    };
    const running = runLoop({ goal, model, tools: [write] });
    await vi.advanceTimersByTimeAsync(60_000);
    const run = await running;

    expect(run).toMatchObject({ stopReason: "done", charge: "0.5" });
    const waits = eventsOf(run, "model.failed").map(({ retryInMs }) => retryInMs);
    expect(times.slice(2).map((time, at) => time - times[at + 1])).toEqual(waits);
    expect(waits[0]).toBeGreaterThanOrEqual(500);
    expect(waits[1]).toBeGreaterThanOrEqual(1000);
    expect(waits[2]).toBe(45_000);
    expect(write.call).toHaveBeenCalledOnce();
  });

  test.each([
    ["run out", { retryAfterMs: 0 }, 5],
    ["are not made after a lasting fault", { retryable: false }, 1],
    ["are not made if the wait is too long", { retryAfterMs: 3_600_000 }, 1],
  ])("%s", async (_name, fields, tries) => {
    const model = vi.fn(() => Promise.reject(fault(fields)));
    expect(await runLoop({ goal, model })).toMatchObject({ stopReason: "failed", error: "Overloaded." });
    expect(model).toHaveBeenCalledTimes(tries);
  });
});
