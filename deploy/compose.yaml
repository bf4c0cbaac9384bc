# PostgreSQL, three nodes and nginx on one machine. Secrets come from a .env beside this file: see docs/deployment.md.
name: tollway

x-node: &node
  image: tollway:local
  pull_policy: never
  # For the keys that your config names.
  env_file: .env
  environment:
    DATABASE_URL: postgres://tollway:${DATABASE_PASSWORD:?}@postgres/tollway
    TOLLWAY_ADMIN_KEY: ${TOLLWAY_ADMIN_KEY:?}
    TOLLWAY_SECRET: ${TOLLWAY_SECRET:?}
  volumes:
    # The folder, since a mounted file would keep its old content when an editor replaces it.
    - ./config:/etc/tollway:ro
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  mem_limit: 2g
  ulimits: { nofile: 65536 }
  # Above limits.shutdownWait, with time for the last entries.
  stop_grace_period: 60s
  restart: unless-stopped
  depends_on:
    postgres: { condition: service_healthy }

services:
  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: tollway
      POSTGRES_PASSWORD: ${DATABASE_PASSWORD:?}
    volumes:
      - ledger:/var/lib/postgresql/data
    shm_size: 256m
    healthcheck:
      # Over TCP, since the first start runs a temporary server on the socket alone.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, tollway]
      interval: 2s
      retries: 30
    restart: unless-stopped

  tollway-1: *node
  tollway-2: *node
  tollway-3: *node

  nginx:
    image: nginx:1.28
    ports:
      - 127.0.0.1:8080:8080
    volumes:
      - ./nginx.conf:/etc/nginx/nginx.conf:ro
    ulimits: { nofile: 65536 }
    stop_grace_period: 60s
    restart: unless-stopped
    depends_on:
      tollway-1: { condition: service_healthy }
      tollway-2: { condition: service_healthy }
      tollway-3: { condition: service_healthy }

volumes:
  ledger:
