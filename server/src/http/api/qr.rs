//! QR codes for invite links. The page supplies the link, since only it knows the address that people use.

use axum::{
    http::{HeaderMap, header},
    response::{IntoResponse, Response},
};
use qrcode::{QrCode, render::svg};
use serde::Deserialize;

use crate::{
    gzip,
    http::{
        error::ApiError,
        extract::{Params, accepts_gzip},
    },
};

const MAX_URL_BYTES: usize = 512;

#[derive(Deserialize, schemars::JsonSchema)]
pub(in crate::http) struct Link {
    url: String,
}

pub(in crate::http) async fn svg(
    Params(Link { url }): Params<Link>,
    request: HeaderMap,
) -> Result<Response, ApiError> {
    let acceptable =
        url.len() <= MAX_URL_BYTES && (url.starts_with("http://") || url.starts_with("https://"));
    let code = acceptable.then(|| QrCode::new(&url).ok()).flatten().ok_or_else(|| {
        ApiError::bad_request(format!("url must be an http or https address of up to {MAX_URL_BYTES} bytes."))
    })?;
    let headers = [
        (header::CONTENT_TYPE, "image/svg+xml"),
        (header::CACHE_CONTROL, "private, max-age=86400"),
        (header::VARY, "accept-encoding"),
    ];
    let picture = code.render::<svg::Color>().build();
    Ok(if accepts_gzip(&request) {
        (headers, [(header::CONTENT_ENCODING, "gzip")], gzip::compress(picture.as_bytes())).into_response()
    } else {
        (headers, picture).into_response()
    })
}
