// How a provider is reached. A proxy or a certificate is never taken from the environment.
import { X509Certificate } from "node:crypto";
import { readFileSync } from "node:fs";
import { rootCertificates } from "node:tls";
import { type Dispatcher, Pool, ProxyAgent } from "undici";
import type { ProviderConfig } from "../config.ts";

/** The file's certificates beside the usual ones, since a proxy and a provider may need one each. */
export function readAuthorities(file: string): string[] {
  const pem = readFileSync(file, "utf8").replace(/^\uFEFF/, "");
  // TLS would ignore a file that is not a certificate, and fail only at the first call.
  if (!pem.includes("BEGIN CERTIFICATE") || !new X509Certificate(pem))
    throw new Error("it has no PEM certificate");
  return [...rootCertificates, pem];
}

export function openDispatcher(origin: string, config: ProviderConfig, ca: string[] | undefined): Dispatcher {
  const connect = { ca, timeout: config.timeouts.connect };
  if (!config.proxy) return new Pool(origin, { connect });
  return new ProxyAgent({
    uri: config.proxy,
    requestTls: connect,
    proxyTls: connect,
    // Proxies commonly allow a tunnel only to port 443, so plain HTTP goes as plain requests.
    proxyTunnel: false,
    clientFactory: (proxy, options) => new Pool(proxy, { ...options, headersTimeout: connect.timeout }),
  });
}
