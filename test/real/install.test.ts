// Each way of getting Tollway. All start from a copy of the working tree, since packing builds dist/ anew.
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, describe, expect, test } from "vitest";
import { tempFolder } from "../support/database.ts";
import { findProgram } from "../support/programs.ts";
import { ROOT, start } from "../support/tollway.ts";

const TOOLS_AND_LOOP = `
import { runLoop } from "tollway/loop";
import { defineTool } from "tollway/tools";

const greet = defineTool({ name: "greet", description: "Greets.", run: (_args, { caller }) => caller.tenant });
const run = await runLoop({ goal: "Greet", tools: [], model: async () => ({ text: greet.name }) });
console.log(run.stopReason, run.output);
`;

// If a declaration were lost, its types would be `any`, and the compiler would miss these errors.
const MISUSES = `
// @ts-expect-error
defineTool({ name: "greet", description: "Greets.", run: (_args, { caller }) => caller.nobody });
// @ts-expect-error
run.stopReason = "bored";
`;

const { devDependencies } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
const npm = findProgram("npm");
const git = findProgram("git");

// One home for all these tests, so that a package is downloaded once.
const home = mkdtempSync(join(tmpdir(), "tollway-home-"));
afterAll(() => rmSync(home, { recursive: true, force: true }));

/** Where this machine's npm gets packages and whom it trusts, with no means of signing in. */
function registrySettings() {
  const setting = (name) => execFileSync(npm, ["config", "get", name], { encoding: "utf8" }).trim();
  const { origin, pathname } = new URL(setting("registry"));
  const cafile = setting("cafile");
  return {
    npm_config_registry: origin + pathname,
    npm_config_cafile: existsSync(cafile) ? cafile : undefined,
    NODE_EXTRA_CA_CERTS: process.env.NODE_EXTRA_CA_CERTS,
  };
}

const env = {
  ...registrySettings(),
  HOME: home,
  PATH: [...[process.execPath, npm, git].map(dirname), "/usr/bin", "/bin"].join(delimiter),
  GIT_CONFIG_NOSYSTEM: "1",
  npm_config_globalconfig: join(home, "no-global-npmrc"),
  npm_config_audit: "false",
  npm_config_fund: "false",
  npm_config_prefer_offline: "true",
  npm_config_update_notifier: "false",
};

async function run(cwd, program, args, moreEnv) {
  const { code, stdout, stderr } = await start(program, args, { cwd, env: { ...env, ...moreEnv } }).ended;
  expect(code, `${program} ${args.join(" ")}\n${stdout}${stderr}`).toBe(0);
  return stdout;
}

/** What a clone would hold if everything here were committed. */
async function freshCopy() {
  const copy = tempFolder();
  const listed = await run(ROOT, git, ["ls-files", "-z", "--cached", "--others", "--exclude-standard"]);
  const files = listed.split("\0").filter((file) => file && existsSync(join(ROOT, file)));
  for (const file of files) cpSync(join(ROOT, file), join(copy, file));
  return copy;
}

async function packTarball() {
  const copy = await freshCopy();
  const [{ filename }] = JSON.parse(await run(copy, npm, ["pack", "--json"]));
  return join(copy, filename);
}

async function commitToRepository() {
  const copy = await freshCopy();
  const author = ["-c", "user.name=Test", "-c", "user.email=test@example.com"];
  await run(copy, git, ["init", "--quiet"]);
  await run(copy, git, ["add", "--all"]);
  await run(copy, git, [...author, "commit", "--quiet", "--message", "Everything"]);
  return `git+${pathToFileURL(copy).href}`;
}

function expectWholeTour(printed) {
  expect(printed).toContain("test provider");
  expect(printed).toContain("402 budget_exhausted");
  expect(printed).toContain("The ledger is verified");
}

// Each downloads and builds everything, while other tests share the processor.
describe("outside the checkout", { timeout: 600_000 }, () => {
  test.each([
    ["the packed tarball", packTarball],
    ["a git URL", commitToRepository],
  ])("%s installs, with a working command and typed libraries", async (_source, makeSource) => {
    const project = tempFolder();
    const write = (name, text) => writeFileSync(join(project, name), text);
    write("package.json", JSON.stringify({ private: true, type: "module" }));
    // From version 12, npm installs from git only when told to. Earlier ones ignore the setting.
    await run(project, npm, ["install", await makeSource()], { npm_config_allow_git: "root" });

    expectWholeTour(await run(project, join(project, "node_modules/.bin/tollway"), ["demo", "--once"]));
    const demo = start(join(project, "node_modules/.bin/tollway"), ["demo", "--port", "0"], {
      cwd: project,
      env,
    });
    await demo.printed(/signs in once/);
    const site = /Watch an agent draw: +(\S+)/.exec(demo.output.stdout)[1];
    const script = /src="(\S+\.js)"/.exec(await (await fetch(site)).text())[1];
    expect(await (await fetch(site + script)).text()).toContain("Connect your own agent");
    await demo.kill("SIGINT");

    write("use.js", TOOLS_AND_LOOP);
    expect(await run(project, process.execPath, ["use.js"])).toBe("done greet\n");

    await run(project, npm, ["install", "--save-dev", `@types/node@${devDependencies["@types/node"]}`]);
    write("use.ts", TOOLS_AND_LOOP + MISUSES);
    const compilerOptions = {
      module: "nodenext",
      target: "es2023",
      types: ["node"],
      strict: true,
      noEmit: true,
    };
    write("tsconfig.json", JSON.stringify({ compilerOptions, files: ["use.ts"] }));
    await run(project, process.execPath, [join(ROOT, "node_modules/typescript/bin/tsc")]);
  });

  test("npm start works in a fresh copy, with only Node, npm and a shell", async () => {
    const PATH = tempFolder();
    symlinkSync(process.execPath, join(PATH, "node"));
    for (const name of ["npm", "npx", "sh"]) symlinkSync(findProgram(name), join(PATH, name));

    expectWholeTour(await run(await freshCopy(), npm, ["start", "--", "--once"], { PATH }));
  });
});
