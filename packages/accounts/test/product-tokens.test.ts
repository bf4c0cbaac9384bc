import { openDatabase } from "@tollway/store";
import { createLocalJWKSet, jwtVerify } from "jose";
import { expect, onTestFinished, test, vi } from "vitest";
import { emptyDatabase } from "../../../test/support/database.ts";
import { accountsSchema, ProductTokens, SecretBox } from "../src/index.ts";

const to = { issuer: "https://agents.example.com", audience: "https://api.example.com" };

async function nodeMaker() {
  const database = await openDatabase(await emptyDatabase(), [accountsSchema]);
  onTestFinished(() => database.close());
  return (...secrets) => new ProductTokens(database, new SecretBox(secrets));
}

const claimsOf = async (token, node) =>
  (await jwtVerify(token, createLocalJWKSet(await node.publicKeys()), to)).payload;

test("nodes that start together sign with one key, and each caller gets its own token", async () => {
  const nodeWith = await nodeMaker();
  const [one, other] = [nodeWith("secret"), nodeWith("secret")];
  const callers = [{ tenant: "acme", user: "u_1" }, { tenant: "acme", user: null }, null];
  const [tokens, { keys }] = await Promise.all([
    Promise.all(callers.map((caller) => one.sign({ ...to, caller }))),
    other.publicKeys(),
  ]);
  expect(keys).toEqual([expect.not.objectContaining({ d: expect.anything() })]);
  const claims = await Promise.all(tokens.map((token) => claimsOf(token, other)));
  expect(claims.map(({ tenant, sub, iat, exp }) => [tenant, sub, exp - iat])).toEqual([
    ["acme", "u_1", 300],
    ["acme", undefined, 300],
    [undefined, undefined, 300],
  ]);
  expect(await one.sign({ ...to, caller: callers[0] })).toBe(tokens[0]);
});

test("the key survives a rotation of the secret, and a lost secret gives a new one", async () => {
  const nodeWith = await nodeMaker();
  const before = await nodeWith("old").publicKeys();
  await nodeWith("new", "old").reseal();
  expect(await nodeWith("new").publicKeys()).toEqual(before);

  const afterLoss = nodeWith("unrelated");
  await afterLoss.reseal();
  expect(await claimsOf(await afterLoss.sign({ ...to, caller: null }), afterLoss)).toMatchObject({
    iss: to.issuer,
  });
  const [replacement, ...older] = (await afterLoss.publicKeys()).keys;
  expect(older).toEqual(before.keys);
  vi.setSystemTime(Date.now() + 3_600_000);
  onTestFinished(() => void vi.useRealTimers());
  expect((await afterLoss.publicKeys()).keys).toEqual([replacement]);
});
