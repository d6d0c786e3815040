//! Checking and hashing an account's password, within the limits of the address that asks.

use std::sync::Arc;

use axum::{
    Extension,
    extract::{FromRequestParts, rejection::ExtensionRejection},
    http::{StatusCode, request::Parts},
};

use crate::{
    http::{error::ApiError, forwarded::Client, site::Site},
    limits::{Network, Rates},
    passwords,
    store::Credentials,
};

pub(in crate::http) struct PasswordCheck {
    rates: Arc<Rates>,
    network: Network,
}

impl crate::http::openapi::Input for PasswordCheck {}

impl FromRequestParts<Site> for PasswordCheck {
    type Rejection = ExtensionRejection;

    async fn from_request_parts(parts: &mut Parts, site: &Site) -> Result<Self, ExtensionRejection> {
        let Extension(client) = Extension::<Client>::from_request_parts(parts, site).await?;
        Ok(Self { rates: Arc::clone(&site.rates), network: Network::of(client.address) })
    }
}

impl PasswordCheck {
    pub(super) async fn is_right(&self, account: &Credentials, password: &str) -> Result<bool, ApiError> {
        let (rates, id) = (&self.rates, &account.player.id);
        rates.wrong_passwords_by_network.charge((id.clone(), self.network))?;
        rates.password_hashes.charge(self.network)?;
        rates.wrong_passwords.charge(id.clone())?;
        let right = passwords::verify(password, &account.password_hash).await?;
        if right {
            rates.wrong_passwords_by_network.refund(&(id.clone(), self.network));
            rates.wrong_passwords.refund(id);
        }
        Ok(right)
    }

    pub(super) async fn hash_new(&self, password: &str) -> Result<String, ApiError> {
        if !passwords::is_acceptable(password) {
            let (least, most) = (passwords::LENGTH.start(), passwords::LENGTH.end());
            let message = format!("A password has {least} to {most} characters.");
            return Err(ApiError::new(StatusCode::BAD_REQUEST, "password_length", message));
        }
        self.rates.password_hashes.charge(self.network)?;
        Ok(passwords::hash(password).await?)
    }
}
