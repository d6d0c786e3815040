//! The OpenAPI document. A route's parameters, body and reply are read from the signature of its handler.

mod signatures;

use axum::http::Method;
use schemars::{JsonSchema, Schema, SchemaGenerator, generate::SchemaSettings};
use serde_json::{Map, Value, json};

pub(super) use self::signatures::{Described, Input};
use super::error::ErrorReply;

pub(super) struct Document {
    paths: Map<String, Value>,
    /// Collects the named schemas.
    replies: SchemaGenerator,
}

/// The description of one route, while it is being written.
pub(super) struct Operation<'a> {
    fields: Value,
    replies: &'a mut SchemaGenerator,
}

/// What a request must bring, besides what its handler takes.
pub(super) struct Credentials {
    pub(super) server_password: bool,
    pub(super) token: bool,
}

impl Document {
    pub(super) fn new() -> Self {
        let settings = SchemaSettings::draft2020_12().for_serialize();
        let settings = settings.with(|settings| settings.definitions_path = "/components/schemas".into());
        Self { paths: Map::new(), replies: settings.into_generator() }
    }

    /// `handler` is the function's path in Rust.
    pub(super) fn add(
        &mut self,
        (method, path): (&Method, &str),
        handler: &str,
        credentials: Credentials,
        describe: impl FnOnce(&mut Operation),
    ) {
        let name = handler.trim_start_matches("stackfeud::http::").trim_start_matches("api::");
        let variables = path.split('/').filter_map(|part| part.strip_prefix('{')?.strip_suffix('}'));
        let in_path = variables.map(
            |name| json!({ "name": name, "in": "path", "required": true, "schema": { "type": "string" } }),
        );
        let error = json!({ "application/json": { "schema": self.replies.subschema_for::<ErrorReply>() } });
        let fields = json!({
            "operationId": name.replace("::", "_"),
            "tags": [name.split("::").next()],
            "parameters": Vec::from_iter(in_path),
            "responses": { "default": { "description": "A refusal or a failure", "content": error } },
            "security": credentials.alternatives(),
        });
        let mut operation = Operation { fields, replies: &mut self.replies };
        describe(&mut operation);
        self.paths.entry(path).or_insert(json!({}))[method.as_str().to_lowercase()] = operation.fields;
    }

    pub(super) fn finish(mut self, base_path: &str) -> Value {
        json!({
            "openapi": "3.1.0",
            "info": {
                "title": "Stackfeud",
                "version": env!("CARGO_PKG_VERSION"),
                "description": "Everything but play itself, which goes over a WebSocket. Times are milliseconds since 1970.",
            },
            "servers": [{ "url": if base_path == "/" { base_path } else { base_path.trim_end_matches('/') } }],
            "paths": self.paths,
            "components": {
                "schemas": self.replies.take_definitions(true),
                "securitySchemes": {
                    "token": { "type": "http", "scheme": "bearer" },
                    "serverPassword": { "type": "apiKey", "in": "header", "name": "Stackfeud-Password" },
                },
            },
        })
    }
}

impl Credentials {
    /// Only some servers have a password.
    fn alternatives(&self) -> Vec<Value> {
        let needed = if self.token { json!({ "token": [] }) } else { json!({}) };
        let mut with_password = needed.clone();
        with_password["serverPassword"] = json!([]);
        [needed].into_iter().chain(self.server_password.then_some(with_password)).collect()
    }
}

impl Operation<'_> {
    pub(super) fn takes_query<T: JsonSchema>(&mut self) {
        let schema = request_schema::<T>().to_value();
        let is_required =
            |name: &str| schema["required"].as_array().is_some_and(|names| names.contains(&json!(name)));
        let fields = schema["properties"].as_object().into_iter().flatten();
        let parameters = self.fields["parameters"].as_array_mut().expect("`add` made the list");
        parameters.extend(fields.map(
            |(name, schema)| json!({ "name": name, "in": "query", "required": is_required(name), "schema": schema }),
        ));
    }

    pub(super) fn takes_body<T: JsonSchema>(&mut self) {
        self.fields["requestBody"] =
            json!({ "content": { "application/json": { "schema": request_schema::<T>() } } });
    }

    pub(super) fn answers_json<T: JsonSchema>(&mut self) {
        let content = json!({ "application/json": { "schema": self.replies.subschema_for::<T>() } });
        self.fields["responses"]["200"] = json!({ "description": "Done", "content": content });
    }

    pub(super) fn answers_file(&mut self, media_type: &str) {
        self.fields["responses"]["200"] = json!({ "description": "Done", "content": { media_type: {} } });
    }

    pub(super) fn answers_nothing(&mut self) {
        self.fields["responses"]["2XX"] = json!({ "description": "Done" });
    }
}

/// Written out in place, since a type of the same name may read differently in a reply.
fn request_schema<T: JsonSchema>() -> Schema {
    let settings = SchemaSettings::draft2020_12().with(|settings| settings.inline_subschemas = true);
    settings.into_generator().subschema_for::<T>()
}
