// Who may use the admin API: a request with an operator's key, or the console's page with its cookie.
import { hashSecret, readSecret } from "@tollway/accounts";
import { TollwayError } from "@tollway/base";
import type { CookieOptions, Request } from "express";
import type { Rooms } from "../rooms.ts";
import { csrfTokenOf, type Operator, type Session, Sessions } from "./sessions.ts";

const COOKIE = "tollway_session";
const COOKIE_VALUE = new RegExp(`(?:^|;)\\s*${COOKIE}=(\\w+)`);

const isReading = ({ method }: Request) => method === "GET" || method === "HEAD";

export class Door {
  readonly sessions: Sessions;
  readonly #publicUrl: () => string;

  constructor({ database, adminKeys, readKeys, publicUrl }: Rooms) {
    this.sessions = new Sessions(database, adminKeys, readKeys);
    this.#publicUrl = publicUrl;
  }

  /** By key or by cookie, and only if its role allows the request's method. */
  async admit(request: Request): Promise<Operator> {
    const isByCookie = readSecret(request.headers) === undefined && tokenIn(request) !== undefined;
    const operator = isByCookie ? (await this.sessionOf(request)).operator : this.keyHolderOf(request);
    if (operator.role === "admin" || isReading(request)) return operator;
    throw new TollwayError("not_allowed", "The read key changes nothing. Use the admin key.");
  }

  keyHolderOf({ headers }: Request): Operator {
    const operator = this.sessions.operatorWith(readSecret(headers) ?? "");
    if (operator) return operator;
    throw new TollwayError(
      "invalid_credential",
      "This route needs the admin key. Send Authorization: Bearer KEY.",
    );
  }

  async sessionOf(request: Request): Promise<Session> {
    this.refuseOtherOrigins(request);
    const session = await this.sessions.find(tokenIn(request) ?? "");
    if (!session)
      throw new TollwayError("invalid_credential", "There is no session, or it has ended. Sign in.");
    const sent = request.get("x-tollway-csrf") ?? "";
    if (isReading(request) || hashSecret(sent) === hashSecret(csrfTokenOf(session))) return session;
    throw new TollwayError("not_allowed", "A change needs the session's csrfToken in x-tollway-csrf.");
  }

  /** SameSite is not enough: to a browser, another port or a sibling subdomain is the same site. */
  refuseOtherOrigins(request: Request): void {
    const [site, origin] = [request.get("sec-fetch-site"), request.get("origin")];
    const isOwn = site
      ? site === "same-origin" || site === "none"
      : !origin ||
        origin === new URL(this.#publicUrl()).origin ||
        origin.split("://")[1] === request.get("host");
    if (!isOwn) throw new TollwayError("not_allowed", "Only Tollway's own pages can use a session.");
  }

  setCookie({ res }: Request, session: Session | null): void {
    const secure = this.#publicUrl().startsWith("https:");
    const options: CookieOptions = { httpOnly: true, sameSite: "strict", path: "/admin/v1", secure };
    if (!session) res?.clearCookie(COOKIE, options);
    else
      res?.cookie(COOKIE, session.token, { ...options, maxAge: Date.parse(session.expiresAt) - Date.now() });
  }
}

const tokenIn = ({ headers }: Request) => COOKIE_VALUE.exec(headers.cookie ?? "")?.[1];
