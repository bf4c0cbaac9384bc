// The two pages that a person sees. They have no script, and load nothing.
import { hash } from "node:crypto";
import type { KoaContextWithOIDC as Context } from "oidc-provider";
import { isReadOnly } from "./discovery.ts";
import { type AcceptedRequest, consentUrl } from "./requests.ts";

const STYLE = `
  :root { color-scheme: light dark; font: 1rem/1.5 system-ui, sans-serif }
  body { max-width: 30rem; margin: 10vh auto; padding: 0 1rem; overflow-wrap: anywhere }
  h1 { font-size: 1.4rem }
  dt, small { opacity: .75 }
  dd { margin: 0 0 .75rem; font-weight: 600 }
  fieldset { margin: 1rem 0; border: 1px solid #8886; border-radius: .5rem }
  label { display: block; padding: .25rem 0 }
  button { font: inherit; padding: .5rem 1.5rem; margin-right: .5rem }`;

const HEADERS = {
  // It has no form-action, which browsers would apply to the redirect to the client as well.
  "content-security-policy": `default-src 'none'; style-src 'sha256-${hash("sha256", STYLE, "base64")}'; base-uri 'none'; frame-ancestors 'none'`,
  "x-frame-options": "DENY",
  "x-content-type-options": "nosniff",
  "referrer-policy": "same-origin",
};

const escape = (text: string) => text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);

/** Somebody else's text, which must not turn the direction of the text around it. */
const foreign = (text: string) => `<bdi>${escape(text)}</bdi>`;

function show(context: Context, title: string, body: string): void {
  context.set(HEADERS);
  context.type = "html";
  context.body = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<style>${STYLE}</style>
<main>${body}</main>
</html>`;
}

export function showProblem(context: Context, cause: string): void {
  show(context, "The agent was not connected", `<h1>The agent was not connected</h1><p>${escape(cause)}</p>`);
}

function describeDestination(redirectUri: string): string {
  const { protocol, host, hostname, href } = new URL(redirectUri);
  if (!/^https?:$/.test(protocol)) return `the app on this device that opens ${href.slice(0, 200)}`;
  return /^(localhost|127\.0\.0\.1|\[::1\])$/.test(hostname) ? `a program on this device, at ${host}` : host;
}

export function showConsent(
  context: Context,
  request: AcceptedRequest,
  tenantName: string,
  ticket: string,
): void {
  const { id, issuer, client, params, login } = request;
  const facts = {
    "Signed in as": login.userName ?? login.user,
    Account: tenantName,
    "Described by": URL.canParse(client.id) ? new URL(client.id).host : undefined,
    "Access is sent to": describeDestination(params.redirect_uri),
  };
  const rows = Object.entries(facts).map(([term, fact]) =>
    fact ? `<dt>${term}</dt><dd>${foreign(fact)}</dd>` : "",
  );
  const choices = isReadOnly(params.scope)
    ? `<label><input type="radio" name="access" value="read" checked> Only read</label>`
    : `<label><input type="radio" name="access" value="read"> Only read</label>
       <label><input type="radio" name="access" value="write" checked> Read and make changes</label>`;
  show(
    context,
    "Connect an agent",
    `<h1>Connect ${client.name ? foreign(client.name) : "an agent with no name"}?</h1>
<dl>${rows.join("")}</dl>
<form method="post" action="${escape(consentUrl(issuer, id))}">
  <input type="hidden" name="ticket" value="${escape(ticket)}">
  <fieldset><legend>In your name, it can</legend>${choices}</fieldset>
  <p><small>An agent chooses its own name. Allow it only if you started this yourself, and know where access is sent.</small></p>
  <button type="submit" name="decision" value="allow">Allow</button>
  <button type="submit" name="decision" value="deny">Deny</button>
</form>`,
  );
}
