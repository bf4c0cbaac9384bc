// The system's Chromium, and a server for its pages. Both end with the test that started them.
import { once } from "node:events";
import { createServer } from "node:http";
import { extname } from "node:path";
import { chromium } from "playwright-core";
import { onTestFinished } from "vitest";
import { tempFolder } from "./database.ts";
import { findProgram } from "./programs.ts";

/** Chromium would otherwise call its maker's hosts at every start. */
const KEEP_TO_LOOPBACK = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--disable-quic",
  "--no-first-run",
  "--no-proxy-server",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
];

const TYPES = { ".js": "text/javascript", ".css": "text/css" };

/** Resolves with Playwright's page, and the list into which its uncaught errors go. */
export async function openPage(url) {
  const browser = await chromium.launch({
    executablePath: findProgram("chromium"),
    args: ["--disable-gpu", ...KEEP_TO_LOOPBACK],
    env: { PATH: "/usr/bin:/bin", HOME: tempFolder() },
  });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  await page.goto(url);
  return { page, errors };
}

/** Serves `files`, which are texts by their paths, and resolves with the origin. */
export async function serveFiles(files) {
  const server = createServer(({ url }, response) => {
    const type = `${TYPES[extname(url)] ?? "text/html"}; charset=utf-8`;
    response.writeHead(url in files ? 200 : 404, { "content-type": type }).end(files[url]);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.close();
    server.closeAllConnections();
  });
  return `http://127.0.0.1:${server.address().port}`;
}
