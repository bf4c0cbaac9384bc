import type { IncomingMessage, ServerResponse } from "node:http";
import { INVALID_REQUEST, PARSE_ERROR } from "@modelcontextprotocol/server";

const MAX_REQUEST_BYTES = 4 * 1024 * 1024;
const MAX_DEPTH = 128;
const SERVER_ERROR = -32_000;

interface Refusal {
  status: number;
  message: string;
  code?: number;
}

/** Reads one JSON-RPC message within the limits. The SDK judges what it means. */
export async function readMessage(
  req: IncomingMessage,
  allowedOrigins: string[],
): Promise<{ body: unknown } | Refusal> {
  const { origin } = req.headers;
  if (origin !== undefined && !allowedOrigins.includes(origin)) {
    return { status: 403, message: "Requests from this origin are not allowed." };
  }
  if (req.method !== "POST") return { status: 405, message: "This endpoint keeps no sessions. Use POST." };

  const bytes = await readBytes(req);
  if (!bytes) return { status: 413, message: "The request is larger than the limit of 4 MB." };
  let body: unknown;
  try {
    body = JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
  } catch {
    return { status: 400, code: PARSE_ERROR, message: "The request is not valid JSON." };
  }

  // MCP has dropped batches, and within one a repeated id loses a result that was charged for.
  if (Array.isArray(body)) {
    return {
      status: 400,
      code: INVALID_REQUEST,
      message: "Batches are refused. Send one message a request.",
    };
  }
  if (isDeeperThan(MAX_DEPTH, body)) {
    const message = `The request is nested deeper than the limit of ${MAX_DEPTH} levels.`;
    return { status: 400, code: INVALID_REQUEST, message };
  }
  return { body };
}

const REFUSAL_CODES: Record<number, string> = {
  403: "not_allowed",
  413: "request_too_large",
  503: "unavailable",
};

export function refuse(res: ServerResponse, { status, message, code = SERVER_ERROR }: Refusal): void {
  res.writeHead(status, {
    "content-type": "application/json",
    "x-tollway-error": REFUSAL_CODES[status] ?? "invalid_request",
    ...(status === 405 && { allow: "POST" }),
  });
  res.end(JSON.stringify({ jsonrpc: "2.0", id: null, error: { code, message } }));
}

/** Gives nothing for a body that is too large. A body that breaks off reads as empty. */
async function readBytes(req: IncomingMessage): Promise<Buffer | undefined> {
  if (Number(req.headers["content-length"]) > MAX_REQUEST_BYTES) return undefined;
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of req.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
      size += chunk.length;
      if (size > MAX_REQUEST_BYTES) break;
      chunks.push(chunk);
    }
  } catch {
    return Buffer.alloc(0);
  }
  // The rest is discarded and not cut off, or a client that is still sending would miss the refusal.
  req.resume();
  return size > MAX_REQUEST_BYTES ? undefined : Buffer.concat(chunks);
}

function isDeeperThan(levels: number, value: unknown): boolean {
  if (typeof value !== "object" || value === null) return false;
  return levels === 0 || Object.values(value).some((child) => isDeeperThan(levels - 1, child));
}
