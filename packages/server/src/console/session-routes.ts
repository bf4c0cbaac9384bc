import { Throttle } from "@tollway/accounts";
import { type Route, route, text, TollwayError } from "@tollway/base";
import type { Request } from "express";
import { z } from "zod";
import type { Door } from "./door.ts";
import { csrfTokenOf, type Session } from "./sessions.ts";

const WRONG_KEYS_A_MINUTE = 10;

const signIn = z
  .strictObject({ key: text(2048).optional(), link: text(2048).optional() })
  .refine(({ key, link }) => (key === undefined) !== (link === undefined), "needs either key or link");

const show = (session: Session) => ({
  role: session.operator.role,
  csrfToken: csrfTokenOf(session),
  expiresAt: session.expiresAt,
});

/** These check their own credentials, so their caller is the request itself. */
export function sessionRoutes(door: Door, publicUrl: () => string): Route<Request>[] {
  const { sessions } = door;
  const wrongKeys = new Throttle("wrong keys", WRONG_KEYS_A_MINUTE);

  function startByKey(request: Request, key: string): Promise<Session> {
    // Before the key is looked at, or a guesser could still tell a right one from a wrong one.
    wrongKeys.check(request);
    const operator = sessions.operatorWith(key);
    if (operator) return sessions.start(operator);
    wrongKeys.count(request);
    throw new TollwayError("invalid_credential", "This is neither the admin key nor the read key.");
  }

  /** A link cannot be guessed, so it gets in even while keys are refused. */
  async function startByLink(link: string): Promise<Session> {
    const session = await sessions.startByLink(link);
    if (session) return session;
    const message = 'This link was used already, or has expired. "tollway console" prints another.';
    throw new TollwayError("invalid_credential", message);
  }

  return [
    route<unknown, unknown, z.output<typeof signIn>, Request>({
      method: "post",
      path: "/session",
      body: signIn,
      async handle({ body: { key, link = "" }, caller: request }) {
        door.refuseOtherOrigins(request);
        const session = await (key === undefined
          ? startByLink(link.trim())
          : startByKey(request, key.trim()));
        door.setCookie(request, session);
        return show(session);
      },
    }),
    route({
      method: "get",
      path: "/session",
      handle: async ({ caller }: { caller: Request }) => show(await door.sessionOf(caller)),
    }),
    route({
      method: "delete",
      path: "/session",
      async handle({ caller: request }: { caller: Request }) {
        await sessions.end(await door.sessionOf(request));
        door.setCookie(request, null);
        return { signedOut: true };
      },
    }),
    route({
      method: "post",
      path: "/session/links",
      status: 201,
      async handle({ caller }: { caller: Request }) {
        // Not by cookie: a session could then renew itself for ever.
        const { token, expiresAt } = await sessions.makeLink(door.keyHolderOf(caller));
        return { url: `${publicUrl()}/console/#link=${token}`, expiresAt };
      },
    }),
  ];
}
