// Makes every sync of one process slow, by a library that is loaded before the C library.
import { spawnSync } from "node:child_process";
import { join } from "node:path";

export const SLOW_SYNC_MS = 20;

const SOURCE = `
#include <sys/syscall.h>
#include <unistd.h>
int fsync(int file) { usleep(${SLOW_SYNC_MS * 1000}); return syscall(SYS_fsync, file); }
int fdatasync(int file) { usleep(${SLOW_SYNC_MS * 1000}); return syscall(SYS_fdatasync, file); }
`;

export function slowDiskEnv(folder) {
  const library = join(folder, "slow-disk.so");
  const compile = () =>
    spawnSync("cc", ["-shared", "-fPIC", "-x", "c", "-o", library, "-"], { input: SOURCE });
  if (process.platform !== "linux" || compile().status !== 0) throw new Error("It needs Linux and cc.");
  return { LD_PRELOAD: library };
}
