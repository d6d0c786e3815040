# Puts Caddy, with a certificate that it gets by itself, in front of the server. Write these lines in a .env file in
# the repository's root, so that every later `docker compose` command uses this file too:
#   COMPOSE_FILE=docker-compose.yml:deploy/compose.https.yml
#   DOMAIN=games.example.org
services:
  stackfeud:
    # Only Caddy can reach the server now, so every private address may be trusted.
    ports: !reset []
    environment:
      STACKFEUD_TRUSTED_PROXIES: ${STACKFEUD_TRUSTED_PROXIES:-10.0.0.0/8,172.16.0.0/12,192.168.0.0/16}

  caddy:
    image: docker.io/library/caddy:2
    ports: ["80:80", "443:443"]
    environment:
      DOMAIN: ${DOMAIN:?set DOMAIN to the name that points at this machine}
      FRONT_PROXIES:
      UPSTREAM: stackfeud:8080
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    restart: unless-stopped

volumes:
  certificates:
