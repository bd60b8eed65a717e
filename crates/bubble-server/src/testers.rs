//! What needs no token: the game, and with a pack's link, that pack and sending attempts at it.

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::Router;
use axum::body::to_bytes;
use axum::extract::{Path as Parts, Request};
use axum::http::{StatusCode, header};
use axum::response::{Html, IntoResponse, Redirect, Response};
use axum::routing::{get, post};
use bubble_model::attempt::Attempt;
use bubble_results::Replayed;
use bubble_storage::Disk;
use bubble_storage::export::{self, ExportError};
use tower::ServiceExt;
use tower::limit::GlobalConcurrencyLimitLayer;
use tower_http::CompressionLevel;
use tower_http::compression::CompressionLayer;
use tower_http::services::ServeDir;
use tower_http::timeout::TimeoutLayer;

use crate::refusal::{Refusal, Result};
use crate::{PATIENCE, Shared, State};

/// Any more wait their turn, which bounds the memory that attempts take.
const ATTEMPTS_AT_ONCE: usize = 64;
const REPLAY_TIME: Duration = Duration::from_secs(2);

pub fn routes() -> Router<Arc<Shared>> {
    let limits = (
        TimeoutLayer::with_status_code(StatusCode::REQUEST_TIMEOUT, PATIENCE),
        GlobalConcurrencyLimitLayer::new(ATTEMPTS_AT_ONCE),
    );
    Router::new()
        .route("/play/{code}", get(add_slash))
        .route("/play/{code}/", get(page))
        .route("/play/{code}/index.html", get(page))
        .route("/play/{code}/pack.zip", get(zip))
        .route("/play/{code}/{*file}", get(file_of_pack))
        .fallback(file)
        .layer(CompressionLayer::new().quality(CompressionLevel::Precise(3)))
        .route("/play/{code}/attempts", post(take_attempt).layer(limits))
}

/// The page names its files by relative addresses.
async fn add_slash(shared: State, Parts(code): Parts<String>) -> Result<Redirect> {
    let pack = shared.work(move |shared| shared.database.pack(&code)).await?;
    Ok(Redirect::temporary(&format!("{}/", pack.code)))
}

async fn page(shared: State, Parts(code): Parts<String>) -> Result<Html<String>> {
    let page = move |shared: &Shared| {
        let name = shared.database.pack(&code)?.name;
        export::page_that_sends(&Disk, web(shared)?, &name).map_err(|_| no_web_files())
    };
    shared.work(page).await.map(Html)
}

async fn zip(shared: State, Parts(code): Parts<String>) -> Result<impl IntoResponse> {
    let zip = shared.work(move |shared| shared.database.zip(&code)).await?;
    Ok(([(header::CONTENT_TYPE, "application/zip")], zip))
}

/// These are the same for every pack.
async fn file_of_pack(shared: State, mut request: Request) -> Result<Response> {
    let name = request.uri().path().splitn(4, '/').last().unwrap_or_default();
    *request.uri_mut() = format!("/{name}").parse().map_err(Refusal::invalid)?;
    file(shared, request).await
}

async fn file(shared: State, request: Request) -> Result<Response> {
    Ok(ServeDir::new(web(&shared)?).oneshot(request).await.into_response())
}

fn web(shared: &Shared) -> Result<&Path> {
    shared.web.as_deref().ok_or_else(no_web_files)
}

fn no_web_files() -> Refusal {
    Refusal::new(StatusCode::SERVICE_UNAVAILABLE, ExportError::NoWebFiles)
}

/// The game takes only `201 Created` to mean that an attempt is stored, whether now or before.
async fn take_attempt(shared: State, Parts(code): Parts<String>, request: Request) -> Result<StatusCode> {
    // A stranger's request is not read.
    let pack = shared.work(move |shared| shared.database.pack(&code)).await?;
    let too_large = format!("it is over {} MiB, the limit for an attempt", Attempt::LIMIT.mebibytes);
    let line = to_bytes(request.into_body(), Attempt::LIMIT.bytes()).await;
    let line = line.map_err(|_| Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, too_large))?;
    let too_many = "this pack is being sent too many attempts; try again later";
    shared.rate.check_key(&pack.code).map_err(|_| Refusal::new(StatusCode::TOO_MANY_REQUESTS, too_many))?;

    let code = pack.code.clone();
    let attempt = shared
        .work(move |shared| {
            let attempt = Attempt::read(&line).map_err(Refusal::invalid)?;
            let is_of_pack = attempt.pack == pack.id && shared.database.has_level(&pack.code, &attempt.recording)?;
            is_of_pack.ok_or_else(|| Refusal::invalid("its level is in no version of this pack"))?;
            let start = Instant::now();
            Replayed::of_attempt(&attempt, || start.elapsed() < REPLAY_TIME).map_err(Refusal::invalid)?;
            Ok(attempt)
        })
        .await?;
    shared.intake.store(code, attempt).await?;
    Ok(StatusCode::CREATED)
}
