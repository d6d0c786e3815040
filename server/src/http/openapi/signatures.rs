//! What each part of a handler's signature says about its route.

use axum::{
    Extension, Json,
    extract::State,
    http::{HeaderMap, StatusCode},
    response::Response,
};
use schemars::JsonSchema;

use super::Operation;
use crate::http::{
    error::ApiError,
    extract::{ByProxy, Caller, JsonBody, Params, Segment, Viewer},
};

/// An argument of a handler. Most say nothing.
pub(in crate::http) trait Input {
    fn describe(_: &mut Operation) {}
}

/// What a handler returns.
pub(in crate::http) trait Output {
    fn describe(operation: &mut Operation);
}

/// A handler whose arguments and result can all be described.
pub(in crate::http) trait Described<Arguments> {
    fn describe(operation: &mut Operation);
}

macro_rules! described {
    ($first:ident $($rest:ident)*) => {
        impl<F, Answer, $first: Input, $($rest: Input),*> Described<($first, $($rest),*)> for F
        where
            F: FnOnce($first, $($rest),*) -> Answer,
            Answer: Future<Output: Output>,
        {
            fn describe(operation: &mut Operation) {
                $first::describe(operation);
                $($rest::describe(operation);)*
                <Answer::Output as Output>::describe(operation);
            }
        }
        described!($($rest)*);
    };
    () => {};
}
described!(A B C D E G H I);

impl<T> Input for State<T> {}
impl<T> Input for Extension<T> {}
impl Input for HeaderMap {}
impl Input for Segment {}
impl Input for Viewer {}
impl Input for Caller {}
impl Input for ByProxy {}

impl<T: JsonSchema> Input for Params<T> {
    fn describe(operation: &mut Operation) {
        operation.takes_query::<T>();
    }
}

impl<T: JsonSchema, const MAX_BYTES: usize> Input for JsonBody<T, MAX_BYTES> {
    fn describe(operation: &mut Operation) {
        operation.takes_body::<T>();
    }
}

impl<T: JsonSchema> Output for Json<T> {
    fn describe(operation: &mut Operation) {
        operation.answers_json::<T>();
    }
}

/// The list of routes says what is in it.
impl Output for Response {
    fn describe(_: &mut Operation) {}
}

impl Output for StatusCode {
    fn describe(operation: &mut Operation) {
        operation.answers_nothing();
    }
}

impl<T: Output> Output for Result<T, ApiError> {
    fn describe(operation: &mut Operation) {
        T::describe(operation);
    }
}

impl<Headers, T: Output> Output for (Headers, T) {
    fn describe(operation: &mut Operation) {
        T::describe(operation);
    }
}
