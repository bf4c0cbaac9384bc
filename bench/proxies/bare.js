import { join } from "node:path";
import { ROOT, startServer } from "../processes.js";

export const bare = {
  title: "bare Node proxy",
  isNode: true,
  start: ({ providerUrl, flags = [], ...place }) =>
    startServer(
      [process.execPath, ...flags, join(ROOT, "bench/bare-proxy.js"), String(place.port), providerUrl],
      place,
    ),
};
