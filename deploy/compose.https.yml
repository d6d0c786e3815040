# Puts Caddy, with a certificate that it gets by itself, in front of the server. From the repository's root:
#   DOMAIN=games.example.org docker compose -f docker-compose.yml -f deploy/compose.https.yml up -d
services:
  stackfeud:
    # Only Caddy can reach the server now, so every private address may be trusted.
    ports: !reset []
    environment:
      STACKFEUD_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16

  caddy:
    image: docker.io/library/caddy:2
    ports: ["80:80", "443:443"]
    environment:
      DOMAIN: ${DOMAIN:?set DOMAIN to the name that points at this machine}
      UPSTREAM: stackfeud:8080
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    restart: unless-stopped

volumes:
  certificates:
