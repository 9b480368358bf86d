use std::fs;

use serde_json::json;

use crate::user::{User, in_repository, solver};

/// A user whose `golf` folder holds one blessed solution of 200 bytes.
fn user() -> User {
    let user = User::new();
    user.write("golf/pokemon.sh", padded("pokemon", 200)).types("golfcheck regress --bless").exits(0);
    user
}

fn padded(challenge: &str, bytes: usize) -> String {
    format!("{:<bytes$}", solver(challenge))
}

#[test]
fn a_reference_that_breaks_or_grows_by_a_byte_fails() {
    let user = User::new();
    let reference = fs::read_to_string(in_repository("golf/falcon.rs")).unwrap();
    user.write("golf/falcon.rs", &reference).types("golfcheck regress --strict --bless").exits(0);
    let records = user.read("golf/records.toml");

    user.write("golf/falcon.rs", reference.clone() + " ");
    let grown = format!("bytes {} -> {} (+1)", reference.len(), reference.len() + 1);
    user.types("golfcheck regress --bless").exits(1).prints("regressed").prints(&grown);
    assert_eq!(user.types("golfcheck regress --json").exits(1).json()["verdict"], "wrong");

    user.write("golf/falcon.rs", reference.replace("main(){", "main(){return;"));
    user.types("golfcheck regress --bless").exits(1).prints("fault[empty-output]");
    assert_eq!(user.read("golf/records.toml"), records);
}

#[test]
fn an_unchanged_solution_passes_and_is_no_news() {
    let user = user();
    assert_eq!(user.types("golfcheck regress --json").exits(0).json()["solutions"][0]["standing"], "unchanged");
    assert!(!user.types("golfcheck regress").stdout.contains("--bless"));
}

#[test]
fn news_is_reported_and_recorded_only_when_asked() {
    let user = user();
    let records = user.read("golf/records.toml");
    user.write("golf/pokemon.sh", padded("pokemon", 199)).write("golf/pokemon/b.sh", solver("pokemon"));
    user.write("golf/pokemon-ungolfed.sh", solver("pokemon")).write("golf/notes.sh", "");
    let said = user.types("golfcheck regress").exits(0).prints("improved: bytes 200 -> 199 (-1)\n").prints("new");
    said.prints("to record 2 results: golfcheck regress --bless").warns("notes.sh is left out");
    assert_eq!(user.read("golf/records.toml"), records);

    user.write("golf/pokemon-broken.sh", "").types("golfcheck regress --bless").exits(1);
    let records = user.read("golf/records.toml");
    assert!(records.contains("bytes = 199") && records.contains("pokemon/b.sh"));
    assert!(!records.contains("broken") && !records.contains("ungolfed"));
}

#[test]
fn a_lower_score_fails_even_at_a_smaller_size() {
    let user = User::new();
    user.write("golf/tangram.sh", padded("tangram", 200));
    user.write("golf/records.toml", "version = 1\n[solutions.'tangram.sh']\nbytes = 201\nm = 7\nscore = 1358.3");
    user.types("golfcheck regress --random 0").exits(1).prints("M 7 -> 6 (-1), score 1358.3 -> 1280 (-78.3)");
}

#[test]
fn a_lost_file_or_an_empty_folder_does_not_pass() {
    let user = user();
    user.types("rm golf/pokemon.sh; golfcheck regress --bless").exits(1).prints("pokemon.sh  missing");
    user.types("rm golf/records.toml; golfcheck regress").refuses("no solutions");
    user.types("golfcheck regress elsewhere").refuses("elsewhere: there is no such folder");
}

#[test]
fn records_that_cannot_be_read_are_left_alone() {
    let user = user();
    for (records, cause) in [
        ("version = 2\nother = 1", "upgrade golfcheck"),
        ("version = 1\n<<<<<<< HEAD", "records.toml:2:"),
        ("", "version"),
    ] {
        user.write("golf/records.toml", records).types("golfcheck regress --bless").refuses(cause);
        assert_eq!(user.read("golf/records.toml"), records);
    }
}

#[test]
fn the_seed_is_fixed_unless_given() {
    let user = user();
    let seed = |flags| user.types(&format!("golfcheck regress --json {flags}")).json()["solutions"][0]["seed"].clone();
    assert_eq!([seed(""), seed("--seed 9")], [json!(1), json!(9)]);
}

#[test]
fn folder_challenges_are_found_inside_or_named() {
    let user = User::with_echo();
    user.write("golf/echo-short.sh", "cat").write("golf/twice/a.in", "1").write("golf/twice/a.out", "1\n1");
    user.write("golf/twice/best.sh", "sed p").write("golf/twice/same.sh", "cmp $2 $3");
    user.write("golf/twice/challenge.toml", "checker = 'same.sh'");
    let solutions = &user.types("golfcheck regress --challenge echo --json").exits(0).json()["solutions"];
    assert_eq!(
        json!([solutions[0]["name"], solutions[1]["name"], solutions[2]]),
        json!(["echo-short.sh", "twice/best.sh", null])
    );
}

#[test]
fn a_solution_answers_the_nearest_challenge_folder_however_deep_its_cases() {
    let user = User::new();
    for (folder, answer) in [("golf", "0"), ("golf/a/sum/tests", "1"), ("golf/b/sum", "2")] {
        user.write(format!("{folder}/x.in"), "").write(format!("{folder}/x.out"), answer);
    }
    user.write("golf/a/sum/mine.sh", "echo 1").write("golf/b/sum/mine.sh", "echo 2").write("golf/falcon.jq", "");
    let said = user.types("golfcheck regress").exits(0).prints("a/sum/mine.sh").prints("b/sum/mine.sh");
    said.warns("falcon.jq is left out, as no language has its extension");
}

#[test]
fn the_folder_itself_is_the_challenge_of_cases_that_no_solution_names() {
    let user = User::new();
    user.write("sum/tests/x.in", "").write("sum/tests/x.out", "1").write("sum/mine.sh", "echo 2");
    user.types("golfcheck regress sum").exits(1).prints("mine.sh");
    user.write("sum/tests/own.sh", "echo 1").types("golfcheck regress sum").exits(0).warns("mine.sh is left out");
}

#[test]
fn a_link_to_nowhere_matters_only_in_place_of_a_solution() {
    let user = user();
    user.types("ln -s gone golf/result; ln -s gone 'golf/.#falcon.sh'; golfcheck regress").exits(0);
    user.types("ln -s gone golf/falcon.sh; golfcheck regress").refuses("golf/falcon.sh: No such file");
}
