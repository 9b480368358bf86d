//! Runs a plan again on every save of its source.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use notify::{RecursiveMode, Watcher};

use super::outcome::Outcome;
use super::plan::{Given, Plan};
use super::records::Record;
use crate::error::{At, Error, Result};
use crate::model::case::Case;
use crate::{files, sandbox};

/// One save is several events, and the file is whole only after the last.
const SETTLING: Duration = Duration::from_millis(50);

/// Ends only when it is interrupted, or cannot start. `plan` has no entries yet.
pub fn watch(mut plan: Plan, challenge: &Path, source: &Path, show: &dyn Fn(&Outcome) -> Result<()>) -> Result<()> {
    let (opened, given) = (plan.context.open(challenge, plan.overrides)?, Given::Source(source.into()));
    let declared = plan.task(opened.clone(), challenge, given.clone())?.submission.declaration;
    let (_watcher, saves) =
        saves_of([Some(source), declared.header.as_deref(), declared.footer.as_deref()].into_iter().flatten())?;
    let (mut last_failure, mut last_accepted) = (None::<(Case, usize)>, None::<Record>);
    loop {
        plan.entries.clear();
        plan.add(given.name(), plan.task(opened.clone(), challenge, given.clone()));
        match attempt(&mut plan, last_failure.clone()) {
            Ok(mut outcome) => {
                if let Some(record) = Record::of(&outcome) {
                    outcome.changes =
                        last_accepted.replace(record).map(|old| old.changes_in(&outcome)).unwrap_or_default();
                    last_failure = None;
                } else if let Some(failure) = &outcome.failure {
                    last_failure = failure
                        .replay_case
                        .as_ref()
                        .map(|_| (failure.trial.case.clone(), outcome.cases.len() + outcome.skipped));
                }
                outcome.notes.extend(plan.unheeded());
                show(&outcome)?;
            }
            // By a newer save or by Ctrl-C, either of which is met next.
            Err(Error::Interrupted) => {}
            Err(error) => return Err(error),
        }
        await_save(&saves)?;
    }
}

/// The last failure, which comes with the number of cases in its run, is tried first.
fn attempt(plan: &mut Plan, last_failure: Option<(Case, usize)>) -> Result<Outcome> {
    if let Some((case, count)) = last_failure.filter(|&(_, count)| count > 1) {
        plan.selection.only = Some(case);
        let retried = super::run(plan, &drop);
        plan.selection.only = None;
        let retried = retried?.swap_remove(0);
        if !retried.verdict.is_accepted() {
            return Ok(Outcome { skipped: count - retried.cases.len(), ..retried });
        }
    }
    Ok(super::run(plan, &drop)?.swap_remove(0))
}

fn await_save(saves: &Receiver<()>) -> Result<()> {
    let mut is_saved = false;
    while !sandbox::is_interrupted() {
        sandbox::set_cancelled(false);
        match saves.recv_timeout(SETTLING) {
            Ok(()) => is_saved = true,
            Err(_) if is_saved => return Ok(()),
            Err(_) => {}
        }
    }
    Err(Error::Interrupted)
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
            sandbox::set_cancelled(true);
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
