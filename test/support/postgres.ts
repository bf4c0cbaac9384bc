// Vitest's global setup for the real tier.
import { createPostgres } from "./postgres-server.js";

export default async function startPostgres({ provide }) {
  const postgres = await createPostgres();
  // It holds hundreds of databases, each used for seconds, and never has to outlive the machine's power.
  await postgres.start("-c fsync=off -c autovacuum=off");
  provide("postgresUrl", postgres.url);
  return () => postgres.remove();
}
