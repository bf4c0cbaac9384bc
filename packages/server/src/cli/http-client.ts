import { messageOf } from "@tollway/base";
import { UserError } from "../user-error.ts";
import { oneLine } from "./print.ts";

const TIMEOUT_MS = 300_000;

export class NotListening extends UserError {}

/** A JSON request. An answer other than 2xx becomes an error with the server's own message. */
export async function requestJson<Reply>(
  url: string,
  key: string | undefined,
  method = "GET",
  body?: object,
) {
  const { origin } = new URL(url);
  // fetch would quote the key in its own complaint.
  if (key && /[^ -~]/.test(key))
    throw new UserError("The key has characters that no key has. Copy it again.");
  let response: Response;
  let text: string;
  try {
    response = await fetch(url, {
      method,
      headers: { "content-type": "application/json", ...(key && { authorization: `Bearer ${key}` }) },
      body: body && JSON.stringify(body),
      redirect: "manual",
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    text = await response.text();
  } catch (error) {
    const cause = (error as Error).cause ?? error;
    if ((cause as NodeJS.ErrnoException).code === "ECONNREFUSED")
      throw new NotListening(`Nothing listens at ${origin}.`);
    throw new UserError(`The request to ${origin} failed: ${messageOf(cause)}.`);
  }

  let reply: { error?: { message?: string } } | undefined;
  try {
    reply = JSON.parse(text);
  } catch {
    throw new UserError(`${origin} answered ${response.status}, and not with JSON: ${oneLine(text)}`);
  }
  if (response.ok) return reply as Reply;
  throw new UserError(
    `${origin} answered ${response.status}: ${oneLine(reply?.error?.message ?? text, 2000)}`,
  );
}
