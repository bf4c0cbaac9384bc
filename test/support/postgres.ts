// Vitest's global setup for the real tier.
import { createPostgres } from "./postgres-server.js";

export default async function startPostgres({ provide }) {
  const postgres = await createPostgres();
  await postgres.start();
  provide("postgresUrl", postgres.url);
  return () => postgres.remove();
}
