//! The floor for `golfcheck run`: two threads that only start a command on each input in FOLDER.

use std::io::Write;
use std::process::{Command, Stdio};
use std::sync::Mutex;
use std::{env, fs, thread};

fn main() {
    let [_, folder, program, arguments @ ..] = &env::args().collect::<Vec<_>>()[..] else {
        panic!("usage: FOLDER COMMAND...")
    };
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let inputs = Mutex::new(paths.filter(|path| path.extension().is_some_and(|extension| extension == "in")));
    let next = || inputs.lock().unwrap().next();
    let job = || {
        while let Some(path) = next() {
            let input = fs::read(path).unwrap();
            let mut child =
                Command::new(program).args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
            child.stdin.take().unwrap().write_all(&input).unwrap();
            assert!(!child.wait_with_output().unwrap().stdout.is_empty());
        }
    };
    thread::scope(|scope| {
        scope.spawn(job);
        job();
    });
}
