//! A user with an empty folder, who sees nothing of this machine's settings.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

pub const GOLFCHECK: &str = env!("CARGO_BIN_EXE_golfcheck");
pub const FIELD: &str = include_str!("../../cases/falcon/statement/normal.in");
pub const FLIGHT: &str = include_str!("../../cases/falcon/statement/normal.out");

/// A right program for a challenge, in Bash.
pub fn solver(challenge: &str) -> String {
    format!("{GOLFCHECK} solve {challenge}")
}

pub fn in_repository(path: &str) -> String {
    format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))
}

/// If not, says so past the test harness's capture.
fn or_skip(is_so: bool, lack: &str) -> bool {
    if !is_so {
        std::io::stderr().write_all(format!("SKIPPED: {lack}\n").as_bytes()).unwrap();
    }
    is_so
}

pub fn is_installed(program: &str) -> bool {
    or_skip(which::which(program).is_ok(), &format!("`{program}` is not installed"))
}

/// For a tool that a system may have and yet forbid.
pub fn works(line: &str) -> bool {
    or_skip(User::new().types(line).status == Some(0), &format!("`{line}` does not work here"))
}

#[track_caller]
pub fn wait_until(what: &str, mut is_so: impl FnMut() -> bool) {
    let started = Instant::now();
    while !is_so() {
        assert!(started.elapsed() < Duration::from_secs(60), "still waiting until {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

pub struct User {
    home: TempDir,
}

impl User {
    pub fn new() -> Self {
        let user = Self { home: tempfile::tempdir().unwrap() };
        fs::create_dir(user.path(".tmp")).unwrap();
        user
    }

    /// A user with the challenge `echo`, whose one case wants its input back.
    pub fn with_echo() -> Self {
        let user = Self::new();
        user.write("echo/a.in", "hello\n").write("echo/a.out", "hello\n");
        user
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.home.path().join(name)
    }

    pub fn write(&self, name: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> &Self {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Bash, with `golfcheck` on its PATH.
    pub fn shell(&self, line: &str) -> Command {
        let path = format!("{}:{}", Path::new(GOLFCHECK).parent().unwrap().display(), std::env::var("PATH").unwrap());
        let mut command = Command::new("bash");
        command.args(["-o", "pipefail", "-c", line]).current_dir(self.home.path()).env("PATH", path);
        command.env("XDG_CACHE_HOME", self.path(".cache")).env("XDG_CONFIG_HOME", self.path(".config"));
        command.env("TMPDIR", self.path(".tmp")).env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
        command
    }

    pub fn types(&self, line: &str) -> Said {
        let Output { status, stdout, stderr } = self.shell(line).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).expect("golfcheck prints UTF-8");
        Said { status: status.code(), stdout: text(stdout), stderr: text(stderr) }
    }

    /// Runs a Bash script on the `echo` challenge.
    pub fn submits(&self, script: &str, flags: &str) -> Said {
        self.write("try.sh", script).types(&format!("golfcheck run echo try.sh {flags}"))
    }

    /// Waits for a running program to `touch started`.
    #[track_caller]
    pub fn wait_until_started(&self) {
        wait_until("the program starts", || self.types("ls .tmp/*/started").status == Some(0));
    }

    /// Asserts that no scratch file is left, nor any process that golfcheck started.
    #[track_caller]
    pub fn assert_nothing_left(&self) {
        assert_eq!(fs::read_dir(self.path(".tmp")).unwrap().count(), 0);
        let mark = format!("TMPDIR={}/", self.path(".tmp").display());
        for process in fs::read_dir("/proc").unwrap().flatten() {
            let environment = fs::read(process.path().join("environ")).unwrap_or_default();
            assert!(!String::from_utf8_lossy(&environment).contains(&mark), "{:?} lives on", process.path());
        }
    }
}

#[derive(Debug)]
pub struct Said {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Said {
    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "\n{}\n{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn prints(self, phrase: &str) -> Self {
        assert!(self.stdout.contains(phrase), "no {phrase:?} in:\n{}\n{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn warns(self, phrase: &str) -> Self {
        assert!(self.stderr.contains(phrase), "no {phrase:?} in:\n{}", self.stderr);
        self
    }

    /// No verdict: exit 2, nothing on stdout, and the cause on stderr.
    #[track_caller]
    pub fn refuses(self, cause: &str) {
        assert_eq!(self.exits(2).warns(cause).stdout, "");
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }

    /// The command on the line after `heading`.
    #[track_caller]
    pub fn command_after(&self, heading: &str) -> &str {
        self.stdout.lines().skip_while(|line| *line != heading).nth(1).expect(heading)
    }
}
