/** Reaches the client as a JSON-RPC error. Anything else that a tool throws becomes an error result. */
export class RequestError extends Error {
  readonly code: number;
  readonly data: unknown;

  constructor(code: number, message: string, data?: unknown) {
    super(message);
    this.code = code;
    this.data = data;
  }
}
