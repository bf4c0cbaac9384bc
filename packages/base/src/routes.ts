import type { IncomingHttpHeaders, IncomingMessage, ServerResponse } from "node:http";
import { z } from "zod";
import { integer } from "./fields.ts";
import { checkRequest } from "./problems.ts";

/**
 * A JSON route as data, so that a package can own its routes without knowing the web framework.
 * `Who` is the caller, on a route that tenants call.
 */
export interface Route<Who = unknown> {
  method: "get" | "put" | "post" | "delete";
  path: string;
  status: number;
  schemas: Partial<Record<"params" | "query" | "body", z.ZodType | undefined>>;
  answer(request: {
    params: unknown;
    query: unknown;
    body: unknown;
    caller: Who;
    headers?: IncomingHttpHeaders;
  }): Promise<unknown>;
}

/** What a route returns in place of JSON. */
export class Download {
  readonly contentType: string;
  readonly fileName: string;
  readonly text: string;

  constructor(contentType: string, fileName: string, text: string) {
    this.contentType = contentType;
    this.fileName = fileName;
    this.text = text;
  }
}

/** What a route returns to write the reply itself. `send` may still reject with a refusal, if it has sent nothing. */
export class Streamed {
  /** `recheck` rejects once the request's credential would no longer be let in. */
  readonly send: (
    request: IncomingMessage,
    response: ServerResponse,
    recheck: () => Promise<unknown>,
  ) => Promise<void>;

  constructor(send: Streamed["send"]) {
    this.send = send;
  }
}

const nothing = z.strictObject({});

export function route<Params = unknown, Query = unknown, Body = unknown, Who = unknown>(definition: {
  method: Route["method"];
  path: string;
  status?: number;
  params?: z.ZodType<Params>;
  query?: z.ZodType<Query>;
  body?: z.ZodType<Body>;
  handle(request: {
    params: Params;
    query: Query;
    body: Body;
    caller: Who;
    headers: IncomingHttpHeaders;
  }): Promise<unknown>;
}): Route<Who> {
  const part = <Value>(schema: z.ZodType<Value> | undefined, input: unknown, whole: string) =>
    checkRequest(schema ?? nothing, input, whole) as Value;
  return {
    method: definition.method,
    path: definition.path,
    status: definition.status ?? 200,
    schemas: { params: definition.params, query: definition.query, body: definition.body },
    answer: ({ params, query, body, caller, headers = {} }) =>
      definition.handle({
        params: part(definition.params, params, "The path"),
        query: part(definition.query, query, "The query"),
        body: part(definition.body, body, "The body"),
        caller,
        headers,
      }),
  };
}

export interface Page<Item> {
  data: Item[];
  next: string | null;
}

export const pageLimit = integer(1, 1000).default(100);

/** `rows` is the result of asking for one more than `limit`, which tells whether a page follows. */
export function toPage<Row, Item>(
  rows: Row[],
  limit: number,
  cursorOf: (row: Row) => string,
  toItem: (row: Row) => Item,
): Page<Item> {
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  return { data: rows.slice(0, limit).map(toItem), next: last === undefined ? null : cursorOf(last) };
}
