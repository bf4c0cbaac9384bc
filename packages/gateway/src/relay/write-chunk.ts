import type { ServerResponse } from "node:http";

/** At three bytes each, these stay under a socket's high-water mark. */
const MOST_CHARACTERS = 4096;

/**
 * As `response.write`, for a response whose head has left. That would hand the socket four pieces, on a later
 * tick, which is a tenth of a chunk's cost. Whatever may have to wait still goes that way, so `drain` works as ever.
 */
export function writeChunk(response: ServerResponse, text: string): boolean {
  const { socket } = response;
  if (
    !response.chunkedEncoding ||
    !socket?.writable ||
    // Not the socket's length: newer Nodes keep this tick's chunks in the response, and they must leave first.
    response.writableLength > 0 ||
    text.length > MOST_CHARACTERS
  )
    return response.write(text);
  socket.write(`${Buffer.byteLength(text).toString(16)}\r\n${text}\r\n`);
  return true;
}
