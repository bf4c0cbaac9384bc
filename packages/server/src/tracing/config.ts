import { headerName, headerValue, httpUrl, name, scalar } from "@tollway/base";
import { z } from "zod";

const share = scalar("a share from 0 to 1, or a percentage such as 5%", (typed) => {
  const [, digits, percent] = /^\s*(\d*\.?\d+(?:e-\d+)?)\s*(%?)\s*$/.exec(typed) ?? [];
  const value = Number(digits) / (percent ? 100 : 1);
  return value <= 1 ? value : undefined;
});

/** Collectors are given out both as a base URL and as the whole route, which not all of them name alike. */
function withRoute(base: string): string {
  const url = new URL(base);
  if (!/\/traces?(\/|$)/.test(url.pathname)) url.pathname = url.pathname.replace(/(\/v1)?\/*$/, "/v1/traces");
  return url.href;
}

const settings = z.strictObject({
  url: httpUrl.transform(withRoute),
  headers: z.record(headerName, headerValue).default({}),
  format: z.enum(["protobuf", "json"]).default("protobuf"),
  sample: share.default(1),
  serviceName: name.default("tollway"),
});

export const tracingConfig = z.preprocess((value) => value ?? undefined, settings.optional());

export type TracingConfig = z.output<typeof settings>;
