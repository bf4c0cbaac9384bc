// Serves the page and its backend. What is here, any web product has already.
import { fileURLToPath } from "node:url";
import { messageOf } from "@tollway/base";
import { TollwayApiError } from "@tollway/client";
import express, { type Express, type NextFunction, type Request, type Response } from "express";
import { backend, type Settings } from "./backend.ts";

const PAGE_FOLDER = fileURLToPath(new URL("../../../../demo-page", import.meta.url));

export function createSite(siteUrl: string, settings: Settings): Express {
  const policy = [
    "default-src 'none'",
    ...["script", "style", "img", "font"].map((kind) => `${kind}-src 'self'`),
    `connect-src 'self' ${settings.tollwayUrl}`,
    ...["base-uri", "form-action", "frame-ancestors"].map((directive) => `${directive} 'none'`),
  ].join("; ");

  // There is no password, so no other site may act here: not from its own origin, nor by pointing its name at loopback.
  function guard(request: Request, response: Response, next: NextFunction): void {
    response.set({
      "content-security-policy": policy,
      "x-content-type-options": "nosniff",
      "cache-control": "no-cache",
    });
    const { host, origin = siteUrl } = request.headers;
    if (`http://${host}` === siteUrl && origin === siteUrl) return next();
    response.status(403).type("text").send(`The demo answers only its own page, at ${siteUrl}`);
  }

  function explain(error: unknown, _request: Request, response: Response, _next: NextFunction): void {
    const status = error instanceof TollwayApiError ? error.status : error instanceof URIError ? 400 : 502;
    response.status(status).type("text").send(messageOf(error));
  }

  return express()
    .disable("x-powered-by")
    .use(guard, backend(settings), express.static(PAGE_FOLDER), explain);
}
