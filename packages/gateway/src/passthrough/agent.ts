// The proxy library speaks node:http, so it needs an agent of its own for a provider's proxy and CA.
import { Agent as HttpAgent, type ClientRequest } from "node:http";
import { Agent as HttpsAgent } from "node:https";
import { checkServerIdentity, type PeerCertificate } from "node:tls";
import { HttpsProxyAgent } from "https-proxy-agent";
import type { Provider } from "../providers/provider.ts";

class TunnelAgent extends HttpsProxyAgent<string> {
  override async connect(request: ClientRequest, options: Parameters<HttpsProxyAgent<string>["connect"]>[1]) {
    let status = 0;
    request.once("proxyConnect", ({ statusCode }: { statusCode: number }) => (status = statusCode));
    const tls = {
      ca: this.connectOpts.ca,
      // The library forgets a host that is an IP address, and would check the certificate against another name.
      checkServerIdentity: (_name: string, certificate: PeerCertificate) =>
        checkServerIdentity(options.host ?? "", certificate),
    };
    const socket = await super.connect(request, { ...options, ...tls });
    // It would also pass the proxy's refusal off as the provider's reply.
    if (status !== 200) throw Object.assign(new Error("No tunnel"), { code: `its proxy answered ${status}` });
    return socket;
  }
}

export function agentFor({ baseUrl, config, authorities: ca }: Provider): HttpAgent {
  if (config.proxy) return new TunnelAgent(config.proxy, { ca });
  return baseUrl.protocol === "https:" ? new HttpsAgent({ ca }) : new HttpAgent();
}
