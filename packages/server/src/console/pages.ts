// Serves the console's built files from memory. A request's path is only ever a key of that map.
import { hash } from "node:crypto";
import { existsSync } from "node:fs";
import { readdir, readFile } from "node:fs/promises";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { brotliCompress, constants, gzip } from "node:zlib";
import { quote, TollwayError } from "@tollway/base";
import type { Request, Response } from "express";

const BUILT = fileURLToPath(new URL("../../../console", import.meta.url));
const COMPRESSIBLE = /\.(html|js|css|svg|json|txt)$/;

const HEADERS = {
  "content-security-policy": [
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "img-src 'self' data:",
    "font-src 'self'",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join("; "),
  "cross-origin-opener-policy": "same-origin",
  "referrer-policy": "same-origin",
  vary: "accept-encoding",
};

const encoders = {
  // The highest quality would keep the first visitor waiting for a second.
  br: (bytes: Buffer) =>
    promisify(brotliCompress)(bytes, { params: { [constants.BROTLI_PARAM_QUALITY]: 6 } }),
  gzip: (bytes: Buffer) => promisify(gzip)(bytes),
};

type Encoding = keyof typeof encoders;

interface File {
  path: string;
  bytes: Buffer;
  etag: string;
  encoded: Partial<Record<Encoding, Promise<Buffer>>>;
}

async function readFiles(directory: string): Promise<Map<string, File>> {
  const files = new Map<string, File>();
  for (const folder of ["/", "/assets/"].filter((each) => existsSync(join(directory, each)))) {
    for (const entry of await readdir(join(directory, folder), { withFileTypes: true })) {
      if (!entry.isFile()) continue;
      const path = folder + entry.name;
      const bytes = await readFile(join(directory, path));
      files.set(path, { path, bytes, etag: `W/"${hash("sha256", bytes, "base64url")}"`, encoded: {} });
    }
  }
  return files;
}

/** Resolves with a handler to mount at /console. */
export async function loadPages(directory = BUILT) {
  const files = await readFiles(directory);
  return async (request: Request, response: Response): Promise<void> => {
    const isAsset = request.path.startsWith("/assets/");
    // A page from before an upgrade must hear that its script is gone, not be handed HTML.
    const file = files.get(request.path) ?? (isAsset ? undefined : files.get("/index.html"));
    if (!file) throw new TollwayError("not_found", `The console has no file ${quote(request.path)}.`);

    const caching = isAsset ? "public, max-age=31536000, immutable" : "no-cache";
    response.type(extname(file.path)).set({ ...HEADERS, "cache-control": caching, etag: file.etag });
    const encoding =
      COMPRESSIBLE.test(file.path) &&
      (["br", "gzip"] as const).find((each) => request.acceptsEncodings(each));
    if (!encoding) return void response.send(file.bytes);
    const bytes = await (file.encoded[encoding] ??= encoders[encoding](file.bytes));
    response.set("content-encoding", encoding).send(bytes);
  };
}
