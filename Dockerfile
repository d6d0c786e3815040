FROM docker.io/library/rust:1.95-slim-bookworm AS build
WORKDIR /src
COPY . .
# Linked statically, so that the image needs nothing but the binary.
RUN cargo rustc --release --locked --package stackfeud --bin stackfeud -- \
        -C target-feature=+crt-static -C strip=symbols \
    && mkdir /empty

FROM scratch
COPY --from=build /src/target/release/stackfeud /usr/local/bin/stackfeud
# A new named volume takes its owner from this folder.
COPY --from=build --chown=10001:10001 /empty /data
USER 10001:10001
ENV PATH=/usr/local/bin \
    TMPDIR=/data \
    STACKFEUD_DATA=/data \
    STACKFEUD_LISTEN=0.0.0.0:8080
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=15s --timeout=5s --start-period=60s CMD ["stackfeud", "health"]
ENTRYPOINT ["stackfeud"]
