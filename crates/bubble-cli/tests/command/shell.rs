//! A folder to run `bubble` in, with no display.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;
use tempfile::TempDir;

pub const PAIR: &str = "[board]\nrows = '. . R R . .'\n";

pub struct Shell(TempDir);

pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

pub fn checkout() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

impl Shell {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let shell = Self(TempDir::new().unwrap());
        files.iter().for_each(|(name, text)| shell.write(name, text));
        shell
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn run(&self, arguments: &str) -> Run {
        let mut command = assert_cmd::cargo::cargo_bin_cmd!("bubble");
        let output = command
            .args(shlex::split(arguments).unwrap())
            .current_dir(&self.0)
            .env_remove("DISPLAY")
            .env("BUBBLEWORKS_WEB", self.path("web"))
            .output()
            .unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Run { status: output.status.code().unwrap(), out, err }
    }

    #[track_caller]
    pub fn json(&self, arguments: &str) -> Value {
        let run = self.run(&format!("{arguments} --json"));
        assert_eq!(run.status, 0, "{}", run.err);
        serde_json::from_str(&run.out).unwrap()
    }

    #[track_caller]
    pub fn assert_fails(&self, arguments: &str, status: i32, words: &str) {
        let run = self.run(arguments);
        assert!(run.status == status && run.err.contains(words), "`{arguments}` gave {}: {}", run.status, run.err);
    }
}
