//! The server: the browser game, the published packs, and testers' attempts. The editor can run one too.
//!
//! `testers` holds what a pack's link allows, and `owner` what needs the [`token`]. Both use the `database`, to which
//! attempts are written in batches by `intake`.

mod database;
mod intake;
mod owner;
mod refusal;
mod testers;
pub mod token;

use std::net::{Ipv4Addr, SocketAddr, SocketAddrV4};
use std::num::NonZeroU32;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use axum::Router;
use axum::http::{HeaderValue, header};
use bubble_storage::{Home, export};
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use tokio::net::TcpListener;
use tokio::runtime::{self, Runtime};
use tower_http::set_header::SetResponseHeaderLayer;

use crate::database::Database;
use crate::intake::Intake;
pub use crate::owner::{LATEST, Published};

/// Replays and reads of the database run on at most this many threads.
const WORKERS: usize = 8;
/// For a request to arrive and be answered.
const PATIENCE: Duration = Duration::from_secs(60);

#[derive(Clone, Debug)]
pub struct Options {
    pub listen: SocketAddr,
    pub data: PathBuf,
    /// The folder of the browser game's files, if there is one.
    pub web: Option<PathBuf>,
    /// The attempts that one pack takes in a second.
    pub rate: NonZeroU32,
    /// The size that the database may grow to.
    pub mebibytes: NonZeroU32,
}

/// It serves until it is dropped.
pub struct Server {
    address: SocketAddr,
    token: String,
    runtime: Option<Runtime>,
}

/// What every request can use.
struct Shared {
    token: String,
    web: Option<PathBuf>,
    database: Database,
    intake: Intake,
    /// By pack, since no tester's address is looked at.
    rate: DefaultKeyedRateLimiter<String>,
}

type State = axum::extract::State<Arc<Shared>>;

impl Options {
    pub const LISTEN: SocketAddr = SocketAddr::V4(SocketAddrV4::new(Ipv4Addr::LOCALHOST, 8787));
    pub const RATE: NonZeroU32 = NonZeroU32::new(200).unwrap();
    pub const MEBIBYTES: NonZeroU32 = NonZeroU32::new(2000).unwrap();

    /// The usual ones.
    pub fn of(home: &Home) -> Self {
        let (data, web) = (home.folder.join("server"), export::web_folder().ok());
        Self { listen: Self::LISTEN, data, web, rate: Self::RATE, mebibytes: Self::MEBIBYTES }
    }

    pub fn token_file(&self) -> PathBuf {
        self.data.join("token")
    }
}

impl Server {
    pub fn start(options: Options) -> Result<Self> {
        let runtime = runtime::Builder::new_multi_thread().max_blocking_threads(WORKERS).enable_all().build()?;
        let listener = runtime.block_on(TcpListener::bind(options.listen));
        let listener = listener.with_context(|| format!("cannot listen on {}", options.listen))?;
        let (token_file, file) = (options.token_file(), options.data.join("bubbleworks.sqlite"));
        let token = token::read_or_make(&token_file).with_context(|| format!("cannot use {}", token_file.display()))?;
        let open =
            || Database::open(&file, options.mebibytes).with_context(|| format!("cannot use {}", file.display()));
        let shared = Arc::new(Shared {
            token: token.clone(),
            web: options.web.clone(),
            database: open()?,
            intake: Intake::start(open()?),
            rate: RateLimiter::keyed(Quota::per_second(options.rate)),
        });

        let always = |name, value| SetResponseHeaderLayer::overriding(name, HeaderValue::from_static(value));
        let routes = Router::new()
            .merge(testers::routes())
            .merge(owner::routes(&shared))
            // A pack's address is its secret.
            .layer(always(header::REFERRER_POLICY, "no-referrer"))
            .layer(always(header::X_CONTENT_TYPE_OPTIONS, "nosniff"))
            .layer(always(header::CACHE_CONTROL, "private, no-cache"))
            .with_state(shared);
        let address = listener.local_addr()?;
        runtime.spawn(axum::serve(listener, routes).into_future());
        Ok(Self { address, token, runtime: Some(runtime) })
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    pub fn token(&self) -> &str {
        &self.token
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        if let Some(runtime) = self.runtime.take() {
            runtime.shutdown_timeout(Duration::from_secs(1));
        }
    }
}

impl Shared {
    /// Does slow work on a thread where it holds no other request up.
    async fn work<T: Send + 'static>(
        self: &Arc<Self>,
        work: impl FnOnce(&Self) -> refusal::Result<T> + Send + 'static,
    ) -> refusal::Result<T> {
        let shared = self.clone();
        tokio::task::spawn_blocking(move || work(&shared)).await.map_err(refusal::Refusal::fault)?
    }
}
