// Runs the examples in the README and the docs. A block's title says how:
//   title="tollway.yaml"  passes `tollway check`, beside the page's other titled files
//   title="NAME.js"       runs against a server with the model `fast` and the tools of docs/tools.md,
//                         given TOLLWAY_URL, TOLLWAY_KEY and TOLLWAY_ADMIN_KEY, unless it is a tools module
//   title="shell"         runs in bash after the page's earlier ones, in a folder that starts empty
import { existsSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { tempFolder } from "./support/database.ts";
import { pages, projectWith } from "./support/pages.ts";
import { freePort } from "./support/programs.ts";
import { scriptedConfig } from "./support/scripted.ts";
import { ADMIN_KEY, BIN, ROOT, runCommand, serve, start } from "./support/tollway.ts";

const USUAL_ADDRESS = /(127\.0\.0\.1|localhost):4100/g;

const examples = (isWanted) =>
  pages.flatMap((page) => page.blocks.filter(isWanted).map((block) => [page.path, block.title, block, page]));

function dummyFor(variable) {
  if (/DATABASE|POSTGRES/.test(variable)) return "postgres://database.invalid/tollway";
  if (variable.endsWith("URL")) return "https://service.invalid";
  return variable.endsWith("PORT") ? "0" : `a-dummy-value-of-${variable}`;
}

function expectSuccess({ code, stdout, stderr }) {
  expect(code, stdout + stderr).toBe(0);
}

test.each(examples(({ title }) => title === "tollway.yaml"))(
  "%s: %s passes check",
  async (_path, _title, block, page) => {
    const variables = [...block.code.matchAll(/\$\{(\w+)\}/g)].map(([, name]) => [name, dummyFor(name)]);
    const cwd = projectWith([...page.blocks, block]);
    expectSuccess(await runCommand(["check"], { cwd, env: Object.fromEntries(variables) }));
  },
);

const isProgram = ({ title, code }) => title.endsWith(".js") && !/^export default/m.test(code);

test.each(examples(isProgram))("%s: %s runs", async (_path, title, block, page) => {
  const toolsPage = pages.find(({ path }) => path === "docs/tools.md");
  const tools = { notes: { module: join(projectWith(toolsPage.blocks), "tools.js") } };
  const server = await serve(scriptedConfig({ tools }));
  const code = block.code.replace(USUAL_ADDRESS, new URL(server.url).host);
  const env = { TOLLWAY_URL: server.url, TOLLWAY_KEY: await server.signUp(), TOLLWAY_ADMIN_KEY: ADMIN_KEY };
  const cwd = projectWith([...page.blocks, { title, code }]);
  expectSuccess(await start(process.execPath, [title], { cwd, env }).ended);
});

/** The command, kept off the usual port, where the reader's own Tollway may be listening. */
const commandAt = (address) => `#!/bin/bash
if [[ $1 == init ]]; then
  node "${BIN}" "$@" || exit
  config=$(sed 's/127.0.0.1:4100/${address}/' tollway.yaml) && echo "$config" > tollway.yaml
  exit
fi
if [[ $1 == demo ]]; then exec node "${BIN}" "$@" --port 0; fi
if [[ $1 != check && -f tollway.yaml ]] && ! grep -q '${address}' tollway.yaml; then
  echo "The example's config must have listen: 127.0.0.1:4100." >&2
  exit 1
fi
exec node "${BIN}" "$@"
`;

const SHELL_START = `set -euo pipefail
serve_in_background() {
  : > serve.log
  tollway serve >> serve.log &
  server_pid=$!
  trap 'kill $server_pid; wait $server_pid' EXIT
  until grep -q 'Listening at' serve.log; do kill -0 $server_pid; sleep 0.05; done
}
`;

const shellPages = pages
  .map(({ path, blocks }) => [path, blocks.filter(({ title }) => title === "shell")])
  .filter(([, blocks]) => blocks.length > 0);

test.each(shellPages)("%s: the shell examples run in order", async (_path, blocks) => {
  const address = `127.0.0.1:${await freePort()}`;
  const programs = tempFolder();
  writeFileSync(join(programs, "tollway"), commandAt(address), { mode: 0o755 });
  const script = blocks
    .map(({ code }) => code)
    .join("")
    .replace(USUAL_ADDRESS, address)
    .replace(/^tollway serve *&? *(#.*)?$/gm, "serve_in_background");
  const shell = start("bash", ["-c", `PATH="${programs}:$PATH"\n${SHELL_START}${script}`], {
    cwd: tempFolder(),
    env: { XDG_STATE_HOME: tempFolder() },
  });
  // Unlike SIGKILL, this lets the shell stop its server.
  onTestFinished(() => shell.kill("SIGTERM"));
  expectSuccess(await shell.ended);
});

test.each(pages.map((page) => [page.path, page]))("%s: relative links resolve", (path, { links }) => {
  const broken = links.filter((link) => {
    const [file, anchor] = link.split("#");
    const target = file ? join(dirname(path), file) : path;
    const page = pages.find((each) => each.path === target);
    return page && anchor ? !page.anchors.includes(anchor) : !existsSync(join(ROOT, target));
  });
  expect(broken).toEqual([]);
});
