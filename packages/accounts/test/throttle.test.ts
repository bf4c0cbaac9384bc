import { expect, onTestFinished, test, vi } from "vitest";
import { Throttle } from "../src/oauth/throttle.ts";

test("an address has one allowance whatever its port, and all share the node's, for a minute", () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const throttle = new Throttle("sign-ins");
  const from = (address) =>
    throttle.count({ socket: { remoteAddress: "10.0.0.1" }, headers: { "x-forwarded-for": address } });

  for (let port = 1; port <= 200; port++) {
    from(`192.0.2.${port}, 203.0.113.7:${port}`);
    from(`[2001:db8::7]:${port}`);
  }
  for (const address of ["203.0.113.7:201", "[2001:db8::7]:201"])
    expect(() => from(address)).toThrow(/too many/);
  for (let host = 1; host <= 1600; host++) from(`2001:db8::1:${host}`);
  expect(() => from("203.0.113.8")).toThrow(/too many sign-ins/);
  vi.advanceTimersByTime(60_000);
  expect(() => from("203.0.113.7")).not.toThrow();
});
