import { expect, onTestFinished, test, vi } from "vitest";
import { Revision } from "../src/index.ts";

test.each([
  ["the process is frozen", performance],
  ["the machine is suspended", Date],
])("an answer from before %s is not trusted after", async (_, clock) => {
  const answers = [];
  const database = { all: () => new Promise((resolve) => answers.push(resolve)) };
  const onChange = vi.fn();
  const revision = new Revision(database, "revisions", onChange);
  const before = revision.refresh();

  const now = clock.now.bind(clock);
  const spy = vi.spyOn(clock, "now").mockImplementation(() => now() + 60_000);
  onTestFinished(() => spy.mockRestore());
  const after = revision.refresh();
  answers[0]([{ revision: 1n }]);
  await before;
  expect(revision.isTrusted).toBe(false);
  await expect.poll(() => answers.length).toBe(2);
  answers[1]([{ revision: 2n }]);
  await after;
  expect(onChange).toHaveBeenCalledTimes(2);
});
