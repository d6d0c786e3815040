# docker compose up -d, then open http://localhost:8080. Settings: docs/configuration.md.
name: stackfeud

services:
  stackfeud:
    build: .
    ports:
      - "${PORT:-8080}:8080"
    # Taken from your shell or from a .env file beside this one. Add any other setting the same way.
    environment:
      STACKFEUD_SERVER_NAME:
      STACKFEUD_PASSWORD:
    volumes:
      - data:/data
    read_only: true
    # `stackfeud backup -` is prepared here when the disk is full. Memory is taken only meanwhile.
    shm_size: 2gb
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    restart: unless-stopped
    # STACKFEUD_GRACE (60 s) for running games, and time to save them.
    stop_grace_period: 80s
    healthcheck:
      test: [CMD, stackfeud, health]
      interval: 15s
      timeout: 5s
      start_period: 60s

volumes:
  data:
