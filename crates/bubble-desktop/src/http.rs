//! Talking to a server. Each call waits, so it is made off the window's thread.

use std::sync::LazyLock;
use std::time::Duration;

use ureq::http::{HeaderMap, Response};
use ureq::tls::{RootCerts, TlsConfig, TlsProvider};
use ureq::{Agent, Body, RequestBuilder};

/// It follows no redirect, so that nothing goes anywhere but where the user was told.
static AGENT: LazyLock<Agent> = LazyLock::new(|| {
    let of_system =
        TlsConfig::builder().provider(TlsProvider::NativeTls).root_certs(RootCerts::PlatformVerifier).build();
    let config = Agent::config_builder()
        .tls_config(of_system)
        .http_status_as_error(false)
        .max_redirects(0)
        .user_agent("Bubbleworks");
    let seconds = |seconds| Some(Duration::from_secs(seconds));
    config.timeout_connect(seconds(10)).timeout_recv_response(seconds(70)).timeout_global(seconds(600)).build().into()
});

pub struct Answer {
    pub status: u16,
    pub headers: HeaderMap,
    pub body: Vec<u8>,
}

#[derive(Debug, thiserror::Error)]
pub enum HttpError {
    #[error("the server cannot be reached ({0})")]
    Unreached(#[from] ureq::Error),
    #[error("the server answered {status}: {why}")]
    Refused { status: u16, why: String },
}

/// An answer of over `most` bytes is an error.
pub fn get(url: &str, token: Option<&str>, most: usize) -> Result<Answer, HttpError> {
    answer(signed(AGENT.get(url), token).call()?, most)
}

pub fn post(url: &str, token: Option<&str>, body: &[u8]) -> Result<Answer, HttpError> {
    // A server that will refuse it says so before it is sent.
    let request = signed(AGENT.post(url), token);
    answer(if body.len() > 1 << 16 { request.header("Expect", "100-continue") } else { request }.send(body)?, 1 << 20)
}

fn signed<B>(request: RequestBuilder<B>, token: Option<&str>) -> RequestBuilder<B> {
    match token {
        Some(token) => request.header("Authorization", format!("Bearer {token}")),
        None => request,
    }
}

fn answer(response: Response<Body>, most: usize) -> Result<Answer, HttpError> {
    let (head, body) = response.into_parts();
    let (status, body) = (head.status.as_u16(), body.into_with_config().limit(most as u64).read_to_vec()?);
    if head.status.is_success() {
        return Ok(Answer { status, headers: head.headers, body });
    }
    let why = String::from_utf8_lossy(&body).trim().replace(char::is_control, " ").chars().take(300).collect();
    Err(HttpError::Refused { status, why })
}
