// The product's side of an agent's sign-in: the page at auth.oauth.loginUrl. It is the example to copy.
import type { IncomingMessage, ServerResponse } from "node:http";

const PAGE = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Diagrams: log in</title>
<h1>Log in to Diagrams</h1>
<p>An agent asks to connect. The demo has one user, and no password.</p>
<form method="post"><button>Log in as demo, of acme</button></form>
</html>`;

/** Your own session goes here. Never take the tenant or the user from the query or a form. */
function personOf(request: IncomingMessage) {
  return request.method === "POST" ? { tenant: "acme", user: "demo" } : undefined;
}

export function loginPage(tollwayUrl: string, adminKey: string) {
  return async (request: IncomingMessage, response: ServerResponse) => {
    const fail = (status: number, text: string) =>
      response.writeHead(status, { "content-type": "text/plain; charset=utf-8" }).end(text);

    // 1. Tollway sends the browser here with ?request=ID.
    const id = new URLSearchParams(request.url?.split("?")[1]).get("request");
    if (!id || !/^\w+$/.test(id)) return fail(400, "Start from your agent, which opens this page.");

    // 2. Log the person in, as for any other page.
    const person = personOf(request);
    if (!person) return response.writeHead(200, { "content-type": "text/html" }).end(PAGE);

    // 3. Tell Tollway who it is, and send the browser on to its consent page.
    try {
      const reply = await fetch(`${tollwayUrl}/admin/v1/oauth/requests/${id}/accept`, {
        method: "POST",
        headers: { authorization: `Bearer ${adminKey}`, "content-type": "application/json" },
        body: JSON.stringify(person),
      });
      const { redirectTo, error } = (await reply.json()) as {
        redirectTo: string;
        error?: { message: string };
      };
      return error ? fail(400, error.message) : response.writeHead(303, { location: redirectTo }).end();
    } catch {
      return fail(502, "Tollway cannot be reached. Try again.");
    }
  };
}
