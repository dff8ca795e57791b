# Temporal's worker ships a native library that needs glibc, so not Alpine.
FROM node:22-bookworm-slim AS build
WORKDIR /app
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts
COPY . .
RUN npm run build && npm prune --omit=dev --ignore-scripts

FROM node:22-bookworm-slim
# That library takes its root certificates from the system, and needs them for Temporal Cloud.
RUN apt-get update \
 && apt-get install -y --no-install-recommends ca-certificates \
 && rm -rf /var/lib/apt/lists/* \
 && install -d -o node -g node /data \
 && ln -s /app/dist/waybill.js /usr/local/bin/waybill
COPY --from=build /app/node_modules /app/node_modules
COPY --from=build /app/package.json /app/LICENSE /app/
COPY --from=build /app/examples /app/examples
COPY --from=build /app/dist /app/dist
ENV NODE_ENV=production WAYBILL_DATA=/data WAYBILL_HOST=0.0.0.0 WAYBILL_WORKER_PORT=8420
# By number, so that Kubernetes can tell that it is not root.
USER 1000:1000
WORKDIR /data
VOLUME /data
EXPOSE 8420
HEALTHCHECK --interval=10s --timeout=5s --start-period=60s \
  CMD ["node", "-e", "fetch('http://127.0.0.1:8420/readyz').then(({ ok }) => process.exit(ok ? 0 : 1))"]
ENTRYPOINT ["waybill"]
CMD ["api"]
