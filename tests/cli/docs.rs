//! The docs say what the product does.

use std::fs;

use crate::user::{User, in_repository};

fn page(name: &str) -> String {
    fs::read_to_string(in_repository(name)).unwrap()
}

fn fenced<'a>(page: &'a str, tag: &str) -> Vec<&'a str> {
    let opening = format!("{tag}\n");
    page.split("```").skip(1).step_by(2).filter_map(|block| block.strip_prefix(&opening)).collect()
}

/// Installing and the test command itself are left to scripts/install.sh and CI.
#[test]
fn the_readmes_commands_run_and_print_what_it_shows() {
    let (user, readme) = (User::new(), page("README.md"));
    user.types(&format!("cp -r {} .", in_repository("{cases,golf,tests,golfcheck.toml}"))).exits(0);
    let mut printed = String::new();
    for line in fenced(&readme, "sh").concat().lines().filter(|line| !line.starts_with("cargo")) {
        printed += &user.types(&format!("exec 2>&1; {line}")).exits(line.ends_with("# fails").into()).stdout;
    }
    let shown = fenced(&readme, "text").concat();
    assert!(shown.contains("fault["));
    for line in shown.lines().filter(|line| !line.contains('…')) {
        assert!(printed.contains(line), "no {line:?} in:\n{printed}");
    }
}

#[test]
fn the_readmes_records_are_those_of_the_records_file() {
    let records: toml::Table = toml::from_str(&page("golf/records.toml")).unwrap();
    let row = |(name, record): (&String, &toml::Value)| {
        let figure = |key| record.get(key).map_or(String::new(), |value| value.to_string().replace(".0", ""));
        format!("| [{name}](golf/{name}) | {} | {} | {} |", figure("bytes"), figure("m"), figure("score"))
    };
    let wanted: Vec<String> = records["solutions"].as_table().unwrap().iter().map(row).collect();
    let readme = page("README.md");
    let rows: Vec<&str> =
        readme.lines().filter(|line| line.starts_with("| [") && line.contains(".rs](golf/")).collect();
    assert!(
        rows.len() == wanted.len() && rows.iter().zip(&wanted).all(|(row, wanted)| row.starts_with(wanted)),
        "{wanted:#?}"
    );
}

#[test]
fn rules_prints_the_docs_whose_samples_pass() {
    let user = User::new();
    for challenge in ["falcon", "tangram", "pokemon"] {
        let rules = page(&format!("docs/rules/{challenge}.md"));
        assert_eq!(user.types(&format!("golfcheck rules {challenge}")).exits(0).stdout, rules);
        let samples = fenced(&rules, "");
        if challenge != "pokemon" {
            user.write("in", samples[0]).write("out", samples[1]);
            user.types(&format!("golfcheck check {challenge} out --input in --strict")).exits(0);
        }
    }
}

#[test]
fn every_help_has_an_example_and_every_flag_is_in_the_manual() {
    let (user, manual) = (User::new(), page("docs/commands.md"));
    let is_no_part_of_a_flag = |c: char| !c.is_ascii_lowercase() && c != '-';
    let help = user.types("golfcheck --help").exits(0).prints("Examples:").stdout;
    let commands =
        help.lines().skip_while(|line| *line != "Commands:").skip(1).map_while(|line| line.split_whitespace().next());
    for command in commands.filter(|&command| command != "help") {
        let help = user.types(&format!("golfcheck {command} --help")).exits(0).prints("\nExample").stdout;
        let words = help.split("\nExample").next().unwrap().split(is_no_part_of_a_flag);
        for flag in words.filter(|word| word.starts_with("--")) {
            assert!(manual.split(is_no_part_of_a_flag).any(|word| word == flag), "{command} {flag}");
        }
    }
    user.types("golfcheck --version").exits(0).prints(env!("CARGO_PKG_VERSION"));
    user.types("golfcheck completions bash").exits(0).prints("pokemon tangram falcon");
}
