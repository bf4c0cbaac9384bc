// What the front does for /mcp before the endpoint has the request.
import { type AllowedRequest, readBody, type TollwayError } from "@tollway/base";

/** The endpoint's own limit. */
const MAX_BODY_BYTES = 4 * 2 ** 20;
/** A message is parsed and then copied, and nothing bounds its number of objects. */
const WEIGHT = 16;

export const isMcp = (path: string): boolean => path === "/mcp" || path === "/mcp/";

/** Read here so that it is counted. The endpoint takes it as it would from a body parser. */
export async function readMcpBody(request: AllowedRequest & { body?: Buffer }): Promise<void> {
  request.body = await readBody(request, MAX_BODY_BYTES);
  request.allowance?.take(request.body.length * (WEIGHT - 1));
}

export const jsonRpcErrorBody = ({ message }: TollwayError): string =>
  JSON.stringify({ jsonrpc: "2.0", id: null, error: { code: -32_000, message } });
