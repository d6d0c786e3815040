//! The files of `static/`: embedded in release builds, and read from disk on each request in debug builds.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, PoisonError},
};

use axum::{body::Bytes, http::HeaderValue};
use mime_guess::mime;
use rust_embed::RustEmbed;
use sha2::{Digest, Sha256};

use crate::{config::Config, gzip};

pub(super) const INDEX: &str = "index.html";

#[derive(RustEmbed)]
#[folder = "../static"]
#[allow_missing = true]
struct Files;

pub(crate) struct Assets {
    build: String,
    base_path: String,
    server_name: String,
    has_password: bool,
    has_proxy_sign_in: bool,
    prepared: Mutex<HashMap<String, Arc<Asset>>>,
}

pub(super) struct Asset {
    source_hash: [u8; 32],
    pub(super) content_type: HeaderValue,
    pub(super) can_run_scripts: bool,
    /// Weak, because it covers both encodings.
    pub(super) etag: String,
    pub(super) plain: Bytes,
    /// `None` where compressing does not pay.
    pub(super) gzip: Option<Bytes>,
}

impl Asset {
    /// This page, with more at the end of its head. It is compressed lightly, since it is sent once.
    pub(super) fn with_in_head(&self, more: &str) -> Asset {
        let plain = String::from_utf8_lossy(&self.plain).replacen("</head>", &format!("{more}</head>"), 1);
        Asset {
            content_type: self.content_type.clone(),
            etag: etag(plain.as_bytes()),
            gzip: Some(gzip::compress(plain.as_bytes()).into()),
            plain: plain.into(),
            ..*self
        }
    }
}

impl Assets {
    pub(crate) fn new(config: &Config, has_password: bool) -> Self {
        let mut paths: Vec<_> = Files::iter().collect();
        paths.sort();
        let mut build = Sha256::new();
        for (path, file) in paths.iter().filter_map(|path| Some((path, Files::get(path)?))) {
            build.update(path.as_bytes());
            build.update(file.metadata.sha256_hash());
        }
        let assets = Self {
            build: short_hex(&build.finalize()),
            base_path: config.proxy.base_path.clone(),
            server_name: config.server_name.clone(),
            has_password,
            has_proxy_sign_in: config.integration.auth_header.is_some(),
            prepared: Mutex::default(),
        };
        // Compress now, rather than later on a thread that runs games.
        if !cfg!(debug_assertions) {
            paths.iter().for_each(|path| drop(assets.get(path)));
        }
        assets
    }

    /// Changes whenever any file does.
    pub(crate) fn build(&self) -> &str {
        &self.build
    }

    pub(super) fn get(&self, path: &str) -> Option<Arc<Asset>> {
        // Each file has one spelling, so the cache cannot be made to grow.
        if path
            .split('/')
            .any(|segment| segment.is_empty() || segment.starts_with('.') || segment.contains('\\'))
        {
            return None;
        }
        let file = Files::get(path)?;
        let source_hash = file.metadata.sha256_hash();
        let mut prepared = self.prepared.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(asset) = prepared.get(path).filter(|asset| asset.source_hash == source_hash) {
            return Some(Arc::clone(asset));
        }
        let plain = self.rewrite(path, &file.data).map_or_else(|| Bytes::from_owner(file.data), Bytes::from);
        let media_type = mime_guess::from_path(path).first_or_octet_stream();
        let charset = if media_type.type_() == mime::TEXT { "; charset=utf-8" } else { "" };
        let asset = Arc::new(Asset {
            source_hash,
            content_type: format!("{media_type}{charset}").try_into().ok()?,
            can_run_scripts: [mime::TEXT_HTML, mime::IMAGE_SVG].contains(&media_type),
            etag: etag(&plain),
            gzip: Some(gzip::compress_hard(&plain))
                .filter(|gzip| gzip.len() < plain.len() * 9 / 10)
                .map(Bytes::from),
            plain,
        });
        prepared.insert(path.to_owned(), Arc::clone(&asset));
        Some(asset)
    }

    /// The text to serve, where it is not the file's own.
    fn rewrite(&self, path: &str, source: &[u8]) -> Option<String> {
        let source = str::from_utf8(source).ok()?;
        match path.rsplit('.').next()? {
            "html" => Some(self.fill_in(source, &escape_html(&self.server_name))),
            // Comments and spaces are a third of a script on the wire. The browser names the fault in a broken one.
            "js" => minifier::js::minify(source).ok().map(|script| script.to_string()),
            "webmanifest" => {
                Some(self.fill_in(source, &self.server_name.replace('\\', "\\\\").replace('"', "\\\"")))
            }
            _ => None,
        }
    }

    /// Puts this server's values in the placeholders.
    fn fill_in(&self, source: &str, escaped_name: &str) -> String {
        source
            .replace(r#"<base href="/""#, &format!(r#"<base href="{}""#, self.base_path))
            .replace("{{build}}", &self.build)
            .replace("{{locales}}", &locales().join(","))
            .replace("{{password}}", &self.has_password.to_string())
            .replace("{{proxy_sign_in}}", &self.has_proxy_sign_in.to_string())
            .replace("{{server_name}}", escaped_name)
    }
}

/// The languages that have a file in `static/locales` itself. Its folders hold their further strings.
fn locales() -> Vec<String> {
    let stem = |path: &str| Some(path.strip_prefix("locales/")?.strip_suffix(".json")?.to_owned());
    let mut locales: Vec<_> = Files::iter().filter_map(|path| stem(&path)).collect();
    locales.retain(|stem| !stem.contains('/'));
    locales.sort();
    locales
}

pub(super) fn escape_html(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
        .replace('\'', "&#39;")
}

fn etag(content: &[u8]) -> String {
    format!("W/\"{}\"", short_hex(&Sha256::digest(content)))
}

fn short_hex(hash: &[u8]) -> String {
    hash.iter().take(6).map(|byte| format!("{byte:02x}")).collect()
}
