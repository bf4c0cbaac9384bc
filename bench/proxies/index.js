import { bare } from "./bare.js";
import { nginx } from "./nginx.js";
import { tollway } from "./tollway.js";

/**
 * Each has a `title`, and `start({ providerUrl, port, folder, core, profile })`, which resolves with what
 * `startServer` gives, or with `{ missing }` to say how to install it. It may add `version`, `headers` for each
 * call, `onReply(headers)`, and `check(calls)`, which resolves with the problems it finds after the last round.
 */
export const proxies = { tollway, bare, nginx };
