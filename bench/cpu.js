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
    return [{ group: fields[2], seconds: (fields[11] + fields[12]) / TICKS_A_SECOND }];
  } catch {
    // It ended after it was listed.
    return [];
  }
}

function fromPs(line) {
  const [group, time] = line.trim().split(/\s+/);
  return { group: Number(group), seconds: time.split(":").reduce((sum, part) => sum * 60 + Number(part), 0) };
}

const listProcesses = () =>
  process.platform === "linux"
    ? readdirSync("/proc")
        .filter((name) => /^\d+$/.test(name))
        .flatMap(fromProc)
    : execFileSync("ps", ["-A", "-o", "pgid=", "-o", "time="], { encoding: "utf8" })
        .trim()
        .split("\n")
        .map(fromPs);

/** User and system time so far, of every thread of every process in the group that `pid` leads. */
export const cpuSeconds = (pid) =>
  listProcesses().reduce((sum, { group, seconds }) => (group === pid ? sum + seconds : sum), 0);
