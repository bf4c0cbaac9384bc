import { spawnSync } from "node:child_process";
import { existsSync, writeFileSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { startServer } from "../processes.js";

const MISSING =
  "It was not found. Install it (`apt install nginx`, `brew install nginx` or " +
  "`micromamba install -c conda-forge nginx`), then put its folder on PATH or in TOLLWAY_TEST_PROGRAMS.";

const findNginx = () =>
  [process.env.TOLLWAY_TEST_PROGRAMS, ...(process.env.PATH ?? "").split(delimiter)]
    .flatMap((folder) => (folder ? [resolve(folder, "nginx")] : []))
    .find(existsSync);

/** Started by root, nginx hands its worker to "nobody", whose group may not exist and who cannot use the folder. */
const sameUser = () =>
  process.getuid() === 0 ? `user root ${spawnSync("id", ["-gn"], { encoding: "utf8" }).stdout.trim()};` : "";

// Every path is set, since the ones that are compiled in may belong to root.
const config = (port, provider) => `
daemon off;
${sameUser()}
worker_processes 1;
pid nginx.pid;
error_log stderr;
events { worker_connections 1024; }
http {
  access_log off;
  client_max_body_size 32m;
  client_body_buffer_size 1m;
  ${["client_body", "proxy", "fastcgi", "scgi", "uwsgi"].map((use) => `${use}_temp_path ${use};`).join(" ")}
  keepalive_requests 100000000;
  upstream provider {
    server ${provider.host};
    keepalive 256;
    keepalive_requests 100000000;
  }
  server {
    listen 127.0.0.1:${port};
    location / {
      proxy_pass http://provider${provider.pathname}/;
      proxy_http_version 1.1;
      proxy_set_header Connection "";
    }
  }
}
`;

export const nginx = {
  title: "nginx",
  isOptional: true,
  async start({ providerUrl, ...place }) {
    const program = findNginx();
    if (!program) throw new Error(MISSING);
    writeFileSync(join(place.folder, "nginx.conf"), config(place.port, new URL(providerUrl)));
    const server = await startServer(
      [program, "-p", place.folder, "-c", "nginx.conf", "-e", "stderr"],
      place,
    );
    const { stderr } = spawnSync(program, ["-v"], { env: {}, encoding: "utf8" });
    return { ...server, version: /\d[\d.]+/.exec(stderr)?.[0] };
  },
};
