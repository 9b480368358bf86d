//! `golfcheck run --watch`

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use notify::{RecursiveMode, Watcher};

use super::destinations::describe_run;
use super::flags::SourceFlags;
use super::print;
use super::referee::{Referee, Shown};
use super::replay::Replay;
use super::setup::Opened;
use crate::challenge::Case;
use crate::error::{At, Error, Result};
use crate::report::terminal;
use crate::submission::process;
use crate::suite::cases::Cases;
use crate::suite::records::Record;
use crate::suite::summary::Summary;
use crate::{files, text};

/// One save is several events, and the file is whole only after the last.
const SETTLING: Duration = Duration::from_millis(50);

/// Ends only when it is interrupted, or cannot start.
pub fn watch(referee: &Referee, opened: &Opened, path: &Path, flags: &SourceFlags, cases: &Cases) -> Result<bool> {
    referee.read(path, flags)?;
    let (_watcher, saves) =
        saves_of([Some(path), flags.header.as_deref(), flags.footer.as_deref()].into_iter().flatten())?;
    let mut last_failure: Option<Case> = None;
    let mut last_accepted: Option<Record> = None;
    loop {
        let state = match attempt(referee, opened, path, flags, cases, last_failure.clone()) {
            Ok(summary) => {
                print::report(&describe_run(opened, &summary, &Replay::Source(path.as_os_str())))?;
                if summary.verdict.is_accepted() {
                    let record = Record::of(&summary);
                    if let Some((new, old)) = record.zip(last_accepted) {
                        print::report(&format!("since the last accepted version: {}\n", new.changes_since(old)))?;
                    }
                    (last_accepted, last_failure) = (record, None);
                } else if let Some(failure) = summary.failure {
                    last_failure = Some(failure.trial.case);
                }
                Some(summary.verdict.name())
            }
            // By a newer save or by Ctrl-C, either of which is met next.
            Err(Error::Interrupted) => None,
            Err(error) => {
                print::error(&error);
                Some("no verdict")
            }
        };
        if let Some(state) = state {
            let (state, name) = (terminal::verdict(state), text::visible(&path.to_string_lossy()));
            print::aside(&format!("──── {state}; watching {name}; Ctrl-C ends ────"));
        }
        await_save(&saves)?;
    }
}

fn await_save(saves: &Receiver<()>) -> Result<()> {
    let mut is_saved = false;
    while !process::is_interrupted() {
        process::set_cancelled(false);
        match saves.recv_timeout(SETTLING) {
            Ok(()) => is_saved = true,
            Err(_) if is_saved => return Ok(()),
            Err(_) => {}
        }
    }
    Err(Error::Interrupted)
}

fn attempt(
    referee: &Referee,
    opened: &Opened,
    path: &Path,
    flags: &SourceFlags,
    cases: &Cases,
    last_failure: Option<Case>,
) -> Result<Summary> {
    let source = referee.read(path, flags)?;
    let try_on = |cases: &Cases| referee.try_source(opened.challenge(), path, &source, cases, Shown::InFull);
    if let Some(case) = last_failure.filter(|_| cases.count() > 1) {
        let retried = try_on(&cases.only(case))?;
        if !retried.verdict.is_accepted() {
            return Ok(Summary { skipped: cases.count() - retried.cases.len(), ..retried });
        }
    }
    try_on(cases)
}

/// Watches the files' folders, since an editor that saves by rename replaces the file itself.
fn saves_of<'a>(paths: impl Iterator<Item = &'a Path>) -> Result<(impl Watcher, Receiver<()>)> {
    let mut watched: Vec<PathBuf> = Vec::new();
    for path in paths {
        let folder = files::folder_of(path).canonicalize().at(path)?;
        // A link and its target may each be saved.
        watched.extend([folder.join(path.file_name().unwrap_or_default()), path.canonicalize().at(path)?]);
    }
    let (sender, saves) = mpsc::channel();
    let wanted = watched.clone();
    let on_event = move |event: notify::Result<notify::Event>| {
        if event.is_ok_and(|event| !event.kind.is_access() && event.paths.iter().any(|path| wanted.contains(path))) {
            process::set_cancelled(true);
            let _ = sender.send(());
        }
    };
    let cannot_watch = |cause: notify::Error| Error::Refused(format!("cannot watch for saves: {cause}"));
    let mut watcher = notify::recommended_watcher(on_event).map_err(cannot_watch)?;
    for path in &watched {
        watcher.watch(files::folder_of(path), RecursiveMode::NonRecursive).map_err(cannot_watch)?;
    }
    Ok((watcher, saves))
}
