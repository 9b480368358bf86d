//! JUnit XML: a suite for each submission, and a test for each case.

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::{Entry, Exporter, Format};
use crate::suite::summary::Summary;
use crate::text;

/// Further cases are summed up in one test, as CI services choke on huge reports.
const LISTED_CASES: usize = 5_000;

pub struct Junit;

fn failure(kind: &str, message: &str) -> TestCaseStatus {
    let mut status = TestCaseStatus::non_success(NonSuccessKind::Failure);
    status.set_type(kind).set_message(text::visible(message));
    status
}

fn tests_of(summary: &Summary) -> Vec<TestCase> {
    let mut tests = Vec::new();
    if let Some(said) = &summary.compile_error {
        let mut status = failure("compile-error", "the source does not compile");
        status.set_description(said.lines().map(text::visible).collect::<Vec<_>>().join("\n"));
        tests.push(TestCase::new("build", status));
    }
    let (listed, rest) = summary.cases.split_at(summary.cases.len().min(LISTED_CASES));
    for case in listed {
        let status = case
            .rule
            .map_or_else(TestCaseStatus::success, |rule| failure(rule, case.message.as_deref().unwrap_or(rule)));
        let mut test = TestCase::new(text::visible(&case.name), status);
        test.set_time(case.time);
        tests.push(test);
    }
    if !rest.is_empty() {
        let status = match rest.iter().filter(|case| !case.verdict.is_accepted()).count() {
            0 => TestCaseStatus::success(),
            failed => failure(summary.verdict.name(), &format!("{failed} failed")),
        };
        tests.push(TestCase::new(text::count(rest.len(), "more case"), status));
    }
    if summary.skipped > 0 {
        tests.push(TestCase::new(text::count(summary.skipped, "skipped case"), TestCaseStatus::skipped()));
    }
    tests
}

impl Exporter for Junit {
    fn format(&self) -> Format {
        Format { extension: "xml", opening: "<?xml" }
    }

    fn export(&self, title: &str, entries: &[Entry]) -> String {
        let mut report = Report::new(text::visible(title));
        for entry in entries {
            let name = text::visible(&entry.name);
            let mut suite = TestSuite::new(&name);
            let mut tests = entry.summary.as_ref().map(tests_of).unwrap_or_default();
            if let Some(seed) = entry.summary.as_ref().and_then(|summary| summary.seed) {
                suite.add_property(("seed", seed.to_string().as_str()));
            }
            if entry.standing.is_some() && entry.summary.as_ref().is_none_or(|summary| summary.verdict.is_accepted()) {
                let status =
                    if entry.passes() { TestCaseStatus::success() } else { failure(entry.verdict(), &entry.remark) };
                tests.push(TestCase::new("record", status));
            }
            for mut test in tests {
                test.set_classname(&name);
                suite.add_test_case(test);
            }
            report.add_test_suite(suite);
        }
        report.to_string().expect("writing XML to a string cannot fail")
    }
}
