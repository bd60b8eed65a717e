//! The real program, on a free port of this machine and in a folder of its own.

use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, LazyLock};

use bubble_bot::{Bot, Playtest};
use bubble_model::attempt::{Attempt, Id};
use bubble_model::{Dice, Draft, Stream};
use bubble_storage::{Files, archive};
use tempfile::TempDir;
use ureq::Agent;
use ureq::http::Request;

pub const LEVEL: &str = "name = 'Five'\nboard.random_rows = 5\nrules.moves = 30\n";

static AGENT: LazyLock<Agent> = LazyLock::new(|| {
    let config = Agent::config_builder().http_status_as_error(false).proxy(None).max_redirects(0);
    config.max_idle_connections(100).max_idle_connections_per_host(100).build().into()
});

pub struct Rig {
    pub program: Child,
    pub url: String,
    pub token: String,
    pub folder: Arc<TempDir>,
}

/// The status, which is 0 if there was no answer, and the text.
pub fn ask(method: &str, url: &str, token: &str, body: &[u8]) -> (u16, String) {
    let request = Request::builder().method(method).uri(url).header("Authorization", format!("Bearer {token}"));
    let answer = match method {
        "POST" => AGENT.run(request.body(body).unwrap()),
        _ => AGENT.run(request.body(()).unwrap()),
    };
    let Ok(mut answer) = answer else { return (0, String::new()) };
    let text = answer.body_mut().with_config().limit(u64::MAX).read_to_vec().unwrap_or_default();
    (answer.status().as_u16(), String::from_utf8_lossy(&text).into())
}

pub fn zip(manifest: &str, level: &str) -> Vec<u8> {
    archive::pack(&Files::from([("pack.toml".into(), manifest.into()), ("1.toml".into(), level.into())])).unwrap()
}

/// A bot's game, as a tester's attempt.
pub fn attempt(pack: &str, level: &str, number: u32) -> Attempt {
    let level = Draft::read("1", level).level().unwrap().clone();
    let game = Playtest { bot: Bot::Casual, games: 1, seed: 0 }.game(&level, number);
    let [tester, id] = [number % 3, number].map(|seed| Id::draw(&mut Dice::new(seed, Stream::Other)));
    let mut attempt = Attempt::new(pack.to_owned(), tester, id, number, &game);
    attempt.thinking = vec![1500; game.progress().moves as usize];
    attempt
}

impl Rig {
    pub fn new(options: &[&str]) -> Self {
        let folder = TempDir::new().unwrap();
        std::fs::create_dir(folder.path().join("web")).unwrap();
        std::fs::write(folder.path().join("web/index.html"), include_str!("../../../bubble-web/site/index.html"))
            .unwrap();
        std::fs::write(folder.path().join("web/main.js"), "// The game.").unwrap();
        Self::start(folder.into(), options)
    }

    pub fn command(folder: &TempDir) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_bubble-server"));
        command.args(["--listen", "127.0.0.1:0", "--data", "data"]).env("BUBBLEWORKS_WEB", "web").current_dir(folder);
        command
    }

    pub fn start(folder: Arc<TempDir>, options: &[&str]) -> Self {
        let mut program =
            Self::command(&folder).args(options).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let url = BufReader::new(program.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let token = std::fs::read_to_string(folder.path().join("data/token")).unwrap().trim().to_owned();
        Self { program, url, token, folder }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn as_owner(&self, method: &str, path: &str, body: &[u8]) -> (u16, String) {
        ask(method, &format!("{}{path}", self.url), &self.token, body)
    }

    /// It gives the pack's code.
    pub fn publish(&self, id: &str, level: &str) -> String {
        let (status, text) = self.as_owner("POST", "api/packs", &zip(&format!("id = '{id}'"), level));
        assert_eq!(status, 200, "{text}");
        serde_json::from_str::<bubble_server::Published>(&text).unwrap().code
    }

    pub fn send(&self, code: &str, line: &str) -> (u16, String) {
        ask("POST", &format!("{}play/{code}/attempts", self.url), "", line.as_bytes())
    }

    pub fn results(&self, code: &str) -> Vec<Attempt> {
        let (status, text) = self.as_owner("GET", &format!("api/packs/{code}/results"), &[]);
        assert_eq!(status, 200, "{text}");
        text.lines().map(|line| Attempt::read(line.as_bytes()).unwrap()).collect()
    }
}

/// It is killed, with no chance to tidy up.
impl Drop for Rig {
    fn drop(&mut self) {
        _ = self.program.kill();
        _ = self.program.wait();
    }
}
