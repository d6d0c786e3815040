//! The server as a host and an HTTP client meet it. Tests that need nginx, Caddy or PostgreSQL are ignored by
//! plain `cargo test`; `scripts/test` runs them.

#[path = "../harness/mod.rs"]
mod harness;

mod accounts;
mod admin;
mod api;
mod cluster;
mod data;
mod failover;
#[cfg(target_os = "linux")]
mod full_disk;
mod guards;
mod integration;
mod lasting_rooms;
mod moderation;
mod pages;
mod people;
mod progress;
mod proxies;
mod proxy_sign_in;
mod release_1;
mod running;
mod sessions;
mod settings;
mod tournaments;
