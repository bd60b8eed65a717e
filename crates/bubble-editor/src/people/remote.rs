//! A server that the designer owns: one elsewhere, or one that the editor runs.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use bubble_model::manifest::host_of;
use bubble_server::{LATEST, Options, Published, Server, token};
use bubble_storage::Home;
use bubble_storage::export::{self, Export};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remote {
    /// With no slash at its end.
    pub address: String,
    pub token: String,
    /// The address as testers have it.
    public: String,
}

impl Remote {
    /// It refuses an address to which the token would go unencrypted over the internet.
    pub fn new(address: &str, token: &str) -> Result<Self> {
        let (address, token) = (address.trim().trim_end_matches('/').to_owned(), token.trim().to_owned());
        let host = host_of(&address).context("The address must start with https:// or http://, and have no spaces.")?;
        let is_safe = address.to_lowercase().starts_with("https") || is_nearby(host);
        ensure!(
            is_safe,
            "With http://, others could read the token on its way. Use https:// beyond the local network."
        );
        ensure!(
            !token.is_empty() && token.chars().all(|letter| letter.is_ascii_graphic()),
            "The token is in the file \"token\" in the server's data folder."
        );
        Ok(Self { public: address.clone(), address, token })
    }

    /// The one at the address that the designer gave last.
    pub fn remembered(home: &Home, address: &str) -> Option<Self> {
        Self::new(address, &token::read(&token_file(home)).ok()??).ok()
    }

    pub fn remember_token(&self, home: &Home) -> Result<()> {
        token::write(&token_file(home), &self.token).context("cannot keep the token")
    }

    /// Starts one that the local network can reach, for as long as it is kept.
    pub fn start_here(home: &Home) -> Result<(Server, Self)> {
        export::web_folder()?;
        let own = local_ip_address::local_ip().context("This computer seems to be on no network")?;
        let port = Options::LISTEN.port();
        let server = Server::start(Options { listen: (Ipv4Addr::UNSPECIFIED, port).into(), ..Options::of(home) })?;
        let (address, public) =
            (format!("http://{}", Options::LISTEN), format!("http://{}", SocketAddr::new(own, port)));
        let token = server.token().to_owned();
        Ok((server, Self { address, token, public }))
    }

    /// It gives the testers' link.
    pub fn publish(&self, export: &Export) -> Result<String> {
        let answer = bubble_desktop::post(&format!("{}/api/packs", self.address), Some(&self.token), export.zip())?;
        let pack: Published = serde_json::from_slice(&answer.body).context(NOT_OURS)?;
        Ok(format!("{}/play/{}/", self.public, pack.code))
    }

    /// The code of a pack, if it has been published.
    pub(super) fn find(&self, id: &str) -> Result<Option<String>> {
        let answer = bubble_desktop::get(&format!("{}/api/packs", self.address), Some(&self.token), 1 << 24)?;
        let packs: Vec<Published> = serde_json::from_slice(&answer.body).context(NOT_OURS)?;
        Ok(packs.into_iter().find(|pack| pack.id == id).map(|pack| pack.code))
    }

    /// The attempts that have arrived since some mark, as lines, and the next mark.
    pub(super) fn attempts(&self, code: &str, after: u64) -> Result<(String, u64)> {
        let url = format!("{}/api/packs/{code}/results?after={after}", self.address);
        let answer = bubble_desktop::get(&url, Some(&self.token), bubble_results::LIMIT.bytes())?;
        let latest = answer.headers.get(LATEST).and_then(|latest| latest.to_str().ok()?.parse().ok());
        Ok((String::from_utf8(answer.body).context(NOT_OURS)?, latest.context(NOT_OURS)?))
    }
}

const NOT_OURS: &str = "what answers at that address is not a Bubbleworks server";

/// The editor's other settings can be read by anyone.
fn token_file(home: &Home) -> PathBuf {
    home.folder.join("server-token")
}

fn is_nearby(host: &str) -> bool {
    let name = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok()).map_or(host, |(name, _)| name);
    match name.trim_matches(['[', ']']).parse() {
        Ok(IpAddr::V4(address)) => address.is_loopback() || address.is_private() || address.is_link_local(),
        Ok(IpAddr::V6(address)) => address.is_loopback() || address.is_unique_local(),
        Err(_) => name.eq_ignore_ascii_case("localhost") || name.to_lowercase().ends_with(".local"),
    }
}
