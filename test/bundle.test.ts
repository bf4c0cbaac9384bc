import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { BIN, ROOT, start, writeConfig } from "./support/tollway.ts";

test("this Node accepts the bytecode of every chunk", async () => {
  const { bytecodeFile, compileChunk } = await import(join(ROOT, "dist/server/src/chunks.js"));
  const names = readdirSync(join(ROOT, "dist/server/bundle")).filter((name) => name.endsWith(".cjs"));
  expect(names).toContain("main.cjs");
  expect(
    names.filter((name) => compileChunk(name, readFileSync(bytecodeFile(name))).cachedDataRejected),
  ).toEqual([]);
});

test("the command runs under a V8 flag, which makes V8 refuse the bytecode", async () => {
  const args = ["--max-old-space-size=300", BIN, "check", "--config", await writeConfig()];
  expect(await start(process.execPath, args).ended).toMatchObject({ code: 0, stderr: "" });
});
