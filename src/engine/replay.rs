//! The commands that do part of a plan again.

use std::ffi::OsString;

use super::outcome::Failure;
use super::plan::{Given, Plan, Task};
use crate::challenges::cases::Selection;
use crate::settings::Words;
use crate::text;

pub fn of_case(plan: &Plan, task: &Task, failure: &Failure, is_random: bool) -> String {
    match &failure.input_file {
        Some(path) => command(plan, task, &Selection { files: Some(path.clone()), ..Selection::default() }, false),
        None => command(
            plan,
            task,
            &Selection { name: Some(failure.trial.case.name.clone()), ..plan.selection.clone() },
            is_random,
        ),
    }
}

pub fn of_run(plan: &Plan, task: &Task, is_random: bool) -> String {
    command(plan, task, &plan.selection, is_random)
}

fn command(plan: &Plan, task: &Task, selection: &Selection, is_random: bool) -> String {
    let verb = if selection.only_scored { "score" } else { "run" };
    let mut words = Words(vec!["golfcheck".into(), verb.into(), task.challenge_word.clone().into()]);
    if let Given::Source(word) = &task.given {
        words.0.push(word.into());
    }
    add_flags(&mut words, plan);
    words.value("cases", selection.files.as_ref());
    words.value("case", selection.name.as_ref());
    words.value("random", selection.random.map(|count| count.to_string()));
    words.value("seed", is_random.then(|| selection.seed.to_string()));
    if let Given::Command(command) = &task.given {
        words.0.extend(["--".into()].into_iter().chain(command.iter().cloned()));
    }
    shell_line(&words.0)
}

/// The flags that say how the plan's submissions are built, run and judged.
pub fn add_flags(words: &mut Words, plan: &Plan) {
    let (setup, number) = (&plan.context.setup, |number: Option<f64>| number.map(|number| number.to_string()));
    words.0.extend(plan.flags.words());
    words.choice("compare", plan.overrides.compare);
    words.value("tolerance", number(plan.overrides.tolerance));
    words.value("output-limit", number(plan.caps.output));
    words.value("memory-limit", number(plan.caps.memory));
    words.value("jobs", setup.jobs.map(|jobs| jobs.to_string()));
    words.value("settings", setup.settings.as_ref());
    for (name, value) in &setup.policy.variables {
        words.value("env", Some([name].into_iter().chain(value).cloned().collect::<Vec<_>>().join("=".as_ref())));
    }
    setup.policy.allow_read.iter().for_each(|path| words.value("allow-read", Some(path)));
    words.switch("no-sandbox", setup.policy.no_sandbox);
}

/// The words as a shell reads them back, with nothing that a terminal would act on.
pub fn shell_line(words: &[OsString]) -> String {
    let is_plain =
        |word: &str| !word.is_empty() && word.chars().all(|c| c.is_ascii_alphanumeric() || "-_./=".contains(c));
    let quote = |word: &OsString| match word.to_str().filter(|word| !word.contains(text::is_invisible)) {
        Some(word) if is_plain(word) => word.into(),
        Some(word) => shlex::try_quote(word).expect("NUL is invisible").into_owned(),
        None => format!("$'{}'", word.as_encoded_bytes().escape_ascii()),
    };
    words.iter().map(quote).collect::<Vec<_>>().join(" ")
}
