# docs/deployment.md says how to run this image, and what has been checked.
FROM node:22-bookworm-slim AS build
WORKDIR /source
COPY . .
# The second install keeps only what the command needs, at the lockfile's versions.
RUN npm run build \
    && rm -rf node_modules packages/*/node_modules \
    && npx --yes "$(node -p 'require("./package.json").packageManager')" \
        install --prod --frozen-lockfile --ignore-scripts --filter tollway

FROM node:22-bookworm-slim
# The link in /node_modules lets a tools module, wherever it is mounted, import tollway/tools.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends tini \
    && rm -rf /var/lib/apt/lists/* \
    && install -d -o 1000 -g 1000 /var/lib/tollway \
    && mkdir /node_modules \
    && ln -s /opt/tollway /node_modules/tollway \
    && ln -s /opt/tollway/dist/server/src/bin.js /usr/local/bin/tollway
COPY --from=build /source/package.json /source/LICENSE /opt/tollway/
COPY --from=build /source/node_modules /opt/tollway/node_modules
COPY --from=build /source/dist /opt/tollway/dist

# By number, since Kubernetes cannot tell from a name that it is not root.
USER 1000:1000
WORKDIR /etc/tollway
EXPOSE 4100
HEALTHCHECK --interval=10s --timeout=5s --start-period=60s \
    CMD ["node", "-e", "fetch('http://127.0.0.1:4100/healthz').then(({ ok }) => process.exit(ok ? 0 : 1))"]
# As PID 1, tini passes signals on, and reaps what the programs of tool sources leave behind.
ENTRYPOINT ["tini", "--", "tollway"]
CMD ["serve"]
