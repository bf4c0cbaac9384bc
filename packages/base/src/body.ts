import type { IncomingMessage } from "node:http";
import { TollwayError } from "./errors.ts";

const withoutByteOrderMark = (bytes: Buffer) =>
  bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf ? bytes.subarray(3) : bytes;

/** Reads a request's body, and refuses as soon as it is known to be over `maxBytes`. */
export function readBody(request: IncomingMessage, maxBytes: number): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const tooLarge = () =>
      new TollwayError("request_too_large", `The request's body is over the limit of ${maxBytes} bytes.`);
    const cutOff = () => new TollwayError("invalid_request", "The connection closed before the body ended.");

    const encoding = request.headers["content-encoding"];
    if (encoding && encoding !== "identity") {
      throw new TollwayError(
        "invalid_request",
        "Compressed bodies are not read. Send it without Content-Encoding.",
      );
    }
    if (Number(request.headers["content-length"]) > maxBytes) throw tooLarge();
    if (request.destroyed) throw cutOff();

    let chunks: Buffer[] = [];
    let length = 0;
    request.on("data", (chunk: Buffer) => {
      if (length > maxBytes) return;
      length += chunk.length;
      chunks.push(chunk);
      if (length <= maxBytes) return;
      // The rest is read and dropped: closing now would lose the refusal for a client that is still sending.
      chunks = [];
      reject(tooLarge());
    });
    request.on("end", () => {
      resolve(withoutByteOrderMark(chunks.length === 1 && chunks[0] ? chunks[0] : Buffer.concat(chunks)));
    });
    request.on("error", () => reject(cutOff()));
  });
}
