//! JUnit XML: a suite for each submission, and a test for each case.

use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};

use super::file::Format;
use super::{Report, language, note, terminal, verdict_name};
use crate::engine::outcome::Outcome;
use crate::text;

pub const FORMAT: Format = Format { example: "report.xml", marks: &["<?xml", "<testsuites name=\"golfcheck"] };
/// Further cases are summed up in one test, as CI services choke on huge reports.
const LISTED_CASES: usize = 5_000;

/// Some services show only the message, and others only the body.
fn problem(kind: NonSuccessKind, rule: &str, message: &str, body: &str) -> TestCaseStatus {
    let mut status = TestCaseStatus::non_success(kind);
    status.set_type(rule).set_message(text::visible(message)).set_description(text::visible_lines(body));
    status
}

fn tests_of(outcome: &Outcome) -> Vec<TestCase> {
    let failure = |rule: &str, message: &str, body: &str| problem(NonSuccessKind::Failure, rule, message, body);
    let in_full = || anstream::adapter::strip_str(&terminal::run::in_full(outcome)).to_string();
    let mut tests = Vec::new();
    if let Some(cause) = &outcome.error {
        tests.push(TestCase::new("run", problem(NonSuccessKind::Error, "error", &note(outcome), cause)));
    }
    if outcome.compile_error.is_some() {
        tests.push(TestCase::new("build", failure("compile-error", "the source does not compile", &in_full())));
    }
    let seed = outcome.seed.map_or(String::new(), |seed| format!("\nseed {seed}"));
    let replay =
        outcome.failure.as_ref().and_then(|failure| failure.replay_run.as_ref().or(failure.replay_case.as_ref()));
    let context = seed + &replay.map_or(String::new(), |command| format!("\nreplay the run:\n  {command}"));
    let (listed, rest) = outcome.cases.split_at(outcome.cases.len().min(LISTED_CASES));
    for case in listed {
        let status = case.rule.map_or_else(TestCaseStatus::success, |rule| {
            let message = case.message.as_deref().unwrap_or(rule);
            let is_shown = outcome.failed_case().is_some_and(|shown| std::ptr::eq(shown, case));
            failure(
                rule,
                message,
                &format!("{message}{}", if is_shown { format!("\n\n{}", in_full()) } else { context.clone() }),
            )
        });
        let mut test = TestCase::new(text::visible(&case.name), status);
        test.set_time(case.time);
        tests.push(test);
    }
    if !rest.is_empty() {
        let status = match rest.iter().filter(|case| !case.verdict.is_accepted()).count() {
            0 => TestCaseStatus::success(),
            failed => {
                failure(outcome.verdict.name(), &format!("{failed} failed"), &format!("{failed} failed{context}"))
            }
        };
        tests.push(TestCase::new(text::count(rest.len(), "more case"), status));
    }
    if outcome.skipped > 0 {
        tests.push(TestCase::new(text::count(outcome.skipped, "skipped case"), TestCaseStatus::skipped()));
    }
    tests
}

pub fn write(report: &Report) -> String {
    let mut junit = quick_junit::Report::new(text::visible(&report.title));
    let mut add = |name: &str, properties: Vec<(&str, String)>, tests: Vec<TestCase>| {
        let mut suite = TestSuite::new(text::visible(name));
        suite.add_properties(properties.into_iter().map(|(name, value)| quick_junit::Property::new(name, value)));
        for mut test in tests {
            test.set_classname(text::visible(name));
            suite.add_test_case(test);
        }
        junit.add_test_suite(suite);
    };
    for outcome in report.outcomes {
        let mut tests = tests_of(outcome);
        if outcome.status.is_some() && outcome.verdict.is_accepted() {
            let body = [note(outcome)].iter().chain(report.advice).cloned().collect::<Vec<_>>().join("\n");
            let failure = || problem(NonSuccessKind::Failure, verdict_name(outcome), &note(outcome), &body);
            tests.push(TestCase::new("record", if outcome.passes() { TestCaseStatus::success() } else { failure() }));
        }
        let properties = [("seed", outcome.seed.map(|seed| seed.to_string())), ("language", language(outcome))];
        add(&outcome.name, properties.into_iter().filter_map(|(name, value)| Some((name, value?))).collect(), tests);
    }
    for file in report.left_out {
        let mut status = TestCaseStatus::skipped();
        status.set_message(text::visible(&file.cause));
        add(&file.name, Vec::new(), vec![TestCase::new("left out", status)]);
    }
    junit.to_string().expect("writing XML to a string cannot fail")
}
