import { streamedCall, wholeCall } from "./messages.js";

/** By the name that --only takes. Added latency means little once calls queue, so only one shows it. */
export const workloads = {
  load: { title: "1 KB, 64 connections", call: wholeCall, connections: 64 },
  single: { title: "1 KB, one connection", call: wholeCall, connections: 1, showsAddedLatency: true },
  stream: { title: "200 chunks, 32 streams", call: streamedCall, connections: 32 },
};
