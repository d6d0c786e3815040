# PostgreSQL, two nodes and a proxy; see docs/scaling.md. From the repository's root:
#   POSTGRES_PASSWORD=letters-and-digits docker compose -f deploy/compose.cluster.yml up -d
# It serves plain HTTP on port 80. For HTTPS, also set SITE to a name that points at this machine.
name: stackfeud-cluster

x-settings: &settings
  STACKFEUD_DATABASE: postgres://stackfeud:${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD}@postgres/stackfeud
  # Only the proxy can reach a node.
  STACKFEUD_TRUSTED_PROXIES: ${STACKFEUD_TRUSTED_PROXIES:-10.0.0.0/8,172.16.0.0/12,192.168.0.0/16}
  STACKFEUD_SERVER_NAME:
  STACKFEUD_PASSWORD:

x-node: &node
  build: ..
  depends_on:
    postgres:
      condition: service_healthy
  read_only: true
  # `stackfeud backup -` is prepared here. Memory is taken only meanwhile.
  shm_size: 2gb
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  restart: unless-stopped
  stop_grace_period: 80s

services:
  node-a:
    <<: *node
    environment:
      <<: *settings
      STACKFEUD_NODE: a

  node-b:
    <<: *node
    environment:
      <<: *settings
      STACKFEUD_NODE: b

  postgres:
    image: docker.io/library/postgres:17
    environment:
      POSTGRES_USER: stackfeud
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, stackfeud]
      interval: 3s
      retries: 20
    restart: unless-stopped

  proxy:
    image: docker.io/library/caddy:2
    ports: ["80:80", "443:443"]
    environment:
      SITE: ${SITE:-:80}
      FRONT_PROXIES:
      NODE_A: node-a:8080
      NODE_B: node-b:8080
    volumes:
      - ./cluster.Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    restart: unless-stopped

volumes:
  database:
  certificates:
