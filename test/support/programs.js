import { existsSync, readdirSync } from "node:fs";
import { createServer } from "node:net";
import { delimiter, join } from "node:path";

const DEBIAN_POSTGRES = "/usr/lib/postgresql";

/** Looks in TOLLWAY_TEST_PROGRAMS, which `.ci/run` fills, and then where a system would have it. */
export function findProgram(name) {
  const debian = existsSync(DEBIAN_POSTGRES) ? readdirSync(DEBIAN_POSTGRES) : [];
  const folders = [
    process.env.TOLLWAY_TEST_PROGRAMS,
    ...(process.env.PATH ?? "").split(delimiter),
    ...debian.map((version) => join(DEBIAN_POSTGRES, version, "bin")),
  ];
  const found = folders.flatMap((folder) => (folder ? [join(folder, name)] : [])).find(existsSync);
  if (!found) throw new Error(`${name} is not installed. "bash .ci/run" installs it and runs these tests.`);
  return found;
}

/** For programs that cannot listen on port 0 and say which they got. */
export async function freePort() {
  const server = createServer();
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}
