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

/// What the sandbox meets on this machine, in Docker or on Ubuntu 24.04, on Debian 12, and on Ubuntu 22.04.
pub const SYSTEMS: [&str; 5] = [
    "",
    WITHOUT_NAMESPACES,
    "GOLFCHECK_TEST_LANDLOCK_ABI=2",
    "GOLFCHECK_TEST_NO_NAMESPACES=1 GOLFCHECK_TEST_LANDLOCK_ABI=2",
    "GOLFCHECK_TEST_NO_NAMESPACES=1 GOLFCHECK_TEST_LANDLOCK_ABI=1",
];
pub const WITHOUT_NAMESPACES: &str = "GOLFCHECK_TEST_NO_NAMESPACES=1";

// Right programs, to be padded with spaces where a test needs a size.
pub const POKEMON_PL: &str = include_str!("../data/submissions/pokemon-ok-doubled-2dp.pl");
pub const FALCON_PY: &str = include_str!("../data/submissions/falcon-ok-dp.py");
pub const TANGRAM_RS: &str = include_str!("../../golf/tangram.rs");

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

/// CI installs every language that it tests, so there a missing one is a failure.
pub fn is_installed(program: &str) -> bool {
    let is_found = which::which(program).is_ok();
    let must_be = ["CI", "GOLFCHECK_TEST_NO_SKIP"].iter().any(|name| std::env::var_os(name).is_some());
    assert!(is_found || !must_be, "`{program}` is not installed");
    or_skip(is_found, &format!("`{program}` is not installed"))
}

pub fn has_namespaces() -> bool {
    works("unshare --map-root-user --mount --pid --fork --mount-proc true")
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
    /// Variables that stand for a kind of system.
    system: &'static str,
}

impl User {
    pub fn new() -> Self {
        let user = Self { home: tempfile::tempdir().unwrap(), system: "" };
        fs::create_dir(user.path(".tmp")).unwrap();
        user
    }

    /// A user with the challenge `echo`, whose one case wants its input back.
    pub fn with_echo() -> Self {
        let user = Self::new();
        user.write("echo/a.in", "hello\n").write("echo/a.out", "hello\n");
        user
    }

    pub fn on(self, system: &'static str) -> Self {
        Self { system, ..self }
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
        // Every worker and program inherits this, so it marks them as this user's.
        command.env("LD_LIBRARY_PATH", self.path(".mark")).env_remove("CI").env_remove("GITHUB_STEP_SUMMARY");
        command.envs(self.system.split(' ').filter_map(|variable| variable.split_once('=')));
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

    /// The names of the processes that this user's commands started.
    fn processes(&self) -> Vec<String> {
        let mark = format!("LD_LIBRARY_PATH={}\0", self.path(".mark").display());
        let is_marked = |process: &PathBuf| {
            String::from_utf8_lossy(&fs::read(process.join("environ")).unwrap_or_default()).contains(&mark)
        };
        let all = fs::read_dir("/proc").unwrap().flatten().map(|entry| entry.path());
        all.filter(is_marked).filter_map(|process| fs::read_to_string(process.join("comm")).ok()).collect()
    }

    #[track_caller]
    pub fn wait_until_asleep(&self) {
        wait_until("the program runs `sleep`", || self.processes().contains(&"sleep\n".into()));
    }

    #[track_caller]
    pub fn wait_until_idle(&self) {
        wait_until("all processes end", || self.processes().is_empty());
    }

    /// Asserts that no scratch file is left, nor any process that golfcheck started.
    #[track_caller]
    pub fn assert_nothing_left(&self) {
        assert_eq!(fs::read_dir(self.path(".tmp")).unwrap().count(), 0);
        assert_eq!(self.processes(), [""; 0]);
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
    pub fn lacks(self, phrase: &str) -> Self {
        assert!(!self.stdout.contains(phrase), "{phrase:?} is in:\n{}", self.stdout);
        self
    }

    /// The first rule that the shown failure breaks.
    #[track_caller]
    pub fn breaks(self, rule: &str) {
        let run = self.exits(1).json();
        assert_eq!(run["failure"]["faults"][0]["rule"], rule, "{}", run["failure"]);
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

    /// The command that ends the line holding `phrase`.
    #[track_caller]
    pub fn command_on(&self, phrase: &str) -> &str {
        self.stdout.lines().find(|line| line.contains(phrase)).and_then(|line| line.split_once(": ")).expect(phrase).1
    }

    /// The command on the line after `heading`.
    #[track_caller]
    pub fn command_after(&self, heading: &str) -> &str {
        self.stdout.lines().skip_while(|line| *line != heading).nth(1).expect(heading)
    }
}
