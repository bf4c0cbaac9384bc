import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";

/** USER_HZ, the unit of the times in /proc. */
const TICKS_A_SECOND = 100;

function fromProc(pid) {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, "latin1");
    // The name before these fields may have spaces and brackets in it.
    const fields = stat
      .slice(stat.lastIndexOf(")") + 2)
      .split(" ")
      .map(Number);
    // Its own user and system time, and that of its children that have ended.
    const ticks = fields[11] + fields[12] + fields[13] + fields[14];
    return [{ pid: Number(pid), parent: fields[1], seconds: ticks / TICKS_A_SECOND }];
  } catch {
    // It ended after it was listed.
    return [];
  }
}

function fromPs(line) {
  const [pid, parent, time] = line.trim().split(/\s+/);
  const seconds = time.split(":").reduce((sum, part) => sum * 60 + Number(part), 0);
  return { pid: Number(pid), parent: Number(parent), seconds };
}

const listProcesses = () =>
  process.platform === "linux"
    ? readdirSync("/proc")
        .filter((name) => /^\d+$/.test(name))
        .flatMap(fromProc)
    : execFileSync("ps", ["-A", "-o", "pid=", "-o", "ppid=", "-o", "time="], { encoding: "utf8" })
        .trim()
        .split("\n")
        .map(fromPs);

/** User and system time so far, of every thread of `pid` and of all its descendants. */
export function cpuSeconds(pid) {
  const all = listProcesses();
  const family = all.filter((each) => each.pid === pid);
  for (const member of family) family.push(...all.filter(({ parent }) => parent === member.pid));
  return family.reduce((sum, { seconds }) => sum + seconds, 0);
}

export const residentKb = (pid) =>
  Number(
    process.platform === "linux"
      ? /VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "latin1"))[1]
      : execFileSync("ps", ["-o", "rss=", "-p", String(pid)], { encoding: "utf8" }),
  );
