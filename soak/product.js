// The rest of the operator's side: a login that signs JWTs, and a billing system that keeps its own tally.
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { exportJWK, generateKeyPair, SignJWT } from "jose";
import { listen } from "./common.js";

const LOGIN = { issuer: "https://app.example.com", audience: "tollway" };

export async function startProduct() {
  const { publicKey, privateKey } = await generateKeyPair("ES256");
  const keySet = JSON.stringify({ keys: [await exportJWK(publicKey)] });
  /** As they came, repeats included. */
  const billed = [];
  const server = createServer({ keepAliveTimeout: 600_000 }, (request, response) => {
    if (request.method === "GET") return void response.end(keySet);
    const record = ({ id, subject, data }) => {
      billed.push({ id, tenant: subject, amount: data.amount });
      response.writeHead(204).end();
    };
    void json(request).then(record, () => {});
  });
  const url = `http://127.0.0.1:${await listen(server)}`;
  return {
    billed,
    config: {
      auth: { jwt: [{ ...LOGIN, jwksUrl: `${url}/jwks.json`, claims: { tenant: "org" } }] },
      billing: [{ type: "openmeter", url }],
    },
    signIn: (tenant, user, lifetime = "1d") =>
      new SignJWT({ iss: LOGIN.issuer, aud: LOGIN.audience, org: tenant, sub: user })
        .setProtectedHeader({ alg: "ES256" })
        .setExpirationTime(lifetime)
        .sign(privateKey),
    close: () => server.close().closeAllConnections(),
  };
}
