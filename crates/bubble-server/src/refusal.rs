//! Saying no, in plain text.

use std::fmt::Display;

use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use rusqlite::ErrorCode;

pub type Result<T> = std::result::Result<T, Refusal>;

#[derive(Clone, Debug)]
pub struct Refusal {
    status: StatusCode,
    why: String,
}

impl Refusal {
    pub fn new(status: StatusCode, why: impl Display) -> Self {
        Self { status, why: why.to_string() }
    }

    /// Of something that would be refused again.
    pub fn invalid(why: impl Display) -> Self {
        Self::new(StatusCode::UNPROCESSABLE_ENTITY, why)
    }

    pub fn no_pack() -> Self {
        Self::new(StatusCode::NOT_FOUND, "no pack has this link; it may have been deleted, or cut off on its way")
    }

    pub fn full(what: &str) -> Self {
        Self::new(StatusCode::INSUFFICIENT_STORAGE, format!("{what} is full; try again later"))
    }

    /// The cause is for the owner alone.
    pub fn fault(cause: impl Display) -> Self {
        eprintln!("error: {cause}");
        Self::new(StatusCode::SERVICE_UNAVAILABLE, "the server could not do that; try again later")
    }
}

impl From<rusqlite::Error> for Refusal {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::DiskFull) => Self::full("the server's disk or database"),
            _ => Self::fault(error),
        }
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.status, self.why + "\n").into_response()
    }
}
