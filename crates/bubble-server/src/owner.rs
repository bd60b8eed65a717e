//! What needs the owner's token: publishing, reading results and deleting.

use std::io;
use std::sync::Arc;

use axum::body::{Body, to_bytes};
use axum::extract::{Path as Parts, Query, Request};
use axum::http::{StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{delete, get};
use axum::{Json, Router};
use bubble_model::attempt::Id;
use bubble_results::{Replayed, sheet};
use bubble_storage::archive;
use bubble_storage::export::Export;
use futures_util::{Stream, StreamExt, stream};
use serde::{Deserialize, Serialize};
use subtle::ConstantTimeEq;

use crate::database::Arrival;
use crate::refusal::{Refusal, Result};
use crate::{Shared, State};

/// The header that gives the `after` with which to ask for only what has arrived since.
pub const LATEST: &str = "bubbleworks-latest";

/// Its link is `play/CODE/`, from the server's address.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Published {
    pub code: String,
    pub id: String,
    pub name: String,
}

#[derive(Deserialize)]
struct Since {
    #[serde(default)]
    after: Arrival,
}

pub fn routes(shared: &Arc<Shared>) -> Router<Arc<Shared>> {
    Router::new()
        .route("/api/packs", get(list).post(publish))
        .route("/api/packs/{code}", delete(delete_pack))
        .route("/api/packs/{code}/testers/{tester}", delete(delete_tester))
        .route("/api/packs/{code}/results", get(results))
        .route("/api/packs/{code}/results.csv", get(results_as_csv))
        .route_layer(middleware::from_fn_with_state(shared.clone(), check_token))
}

async fn check_token(shared: State, request: Request, next: Next) -> Result<Response> {
    let given = request.headers().get(header::AUTHORIZATION).map_or_default(|value| value.as_bytes());
    let is_owner: bool = given.ct_eq(format!("Bearer {}", shared.token).as_bytes()).into();
    let why = "this needs the owner's token, which is in the file `token` in the server's data folder";
    is_owner.ok_or_else(|| Refusal::new(StatusCode::UNAUTHORIZED, why))?;
    Ok(next.run(request).await)
}

async fn list(shared: State) -> Result<Json<Vec<Published>>> {
    shared.work(|shared| shared.database.packs()).await.map(Json)
}

async fn publish(shared: State, body: Body) -> Result<Json<Published>> {
    let too_large = format!("it is over {} MiB, the limit for a zip", archive::LIMIT.mebibytes);
    let zip = to_bytes(body, archive::LIMIT.bytes()).await;
    let zip = zip.map_err(|_| Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, too_large))?;
    let publish =
        move |shared: &Shared| shared.database.publish(&Export::collecting(&zip, None).map_err(Refusal::invalid)?);
    shared.work(publish).await.map(Json)
}

async fn delete_pack(shared: State, Parts(code): Parts<String>) -> Result<StatusCode> {
    shared.work(move |shared| shared.database.delete(&code, None)).await?;
    Ok(StatusCode::NO_CONTENT)
}

async fn delete_tester(shared: State, Parts((code, tester)): Parts<(String, Id)>) -> Result<StatusCode> {
    shared.work(move |shared| shared.database.delete(&code, Some(tester))).await?;
    Ok(StatusCode::NO_CONTENT)
}

async fn results(shared: State, Parts(code): Parts<String>, Query(since): Query<Since>) -> Result<impl IntoResponse> {
    let (latest, lines) = attempts(&shared, code, since.after, String::into_bytes).await?;
    Ok(([(header::CONTENT_TYPE, "application/jsonl")], [(LATEST, latest)], Body::from_stream(lines)))
}

async fn results_as_csv(shared: State, Parts(code): Parts<String>) -> Result<impl IntoResponse> {
    let as_rows = |lines: String| {
        sheet::rows(&lines.lines().flat_map(|line| Replayed::of_line(line.as_bytes())).collect::<Vec<_>>())
    };
    let (_, rows) = attempts(&shared, code, 0, as_rows).await?;
    let sheet = stream::iter([Ok(sheet::HEADER.into())]).chain(rows);
    Ok(([(header::CONTENT_TYPE, "text/csv; charset=utf-8")], Body::from_stream(sheet)))
}

/// The latest arrival, and the attempts up to about that one, a few at a time.
async fn attempts(
    shared: &Arc<Shared>,
    code: String,
    after: Arrival,
    convert: fn(String) -> Vec<u8>,
) -> Result<(Arrival, impl Stream<Item = io::Result<Vec<u8>>> + use<>)> {
    let (shared, of_pack) = (shared.clone(), code.clone());
    let latest = shared.work(move |shared| shared.database.latest(&of_pack)).await?;
    let chunks = stream::try_unfold(after, move |after| {
        let (shared, code) = (shared.clone(), code.clone());
        let read = move |shared: &Shared| {
            let chunk = if after < latest { shared.database.attempts_after(&code, after)? } else { None };
            Ok(chunk.map(|(lines, last)| (convert(lines), last)))
        };
        async move { shared.work(read).await.map_err(|_| io::Error::other("the database could not be read")) }
    });
    Ok((latest, chunks))
}
