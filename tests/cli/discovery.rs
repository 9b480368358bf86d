//! Which challenge `regress` judges each solution against.

use serde_json::json;

use crate::user::User;

/// Each folder gets one case, whose answer is the folder's own path.
fn with_challenges(folders: &[&str]) -> User {
    let user = User::new();
    for folder in folders {
        user.write(format!("{folder}/x.in"), "").write(format!("{folder}/x.out"), folder);
    }
    user
}

#[test]
fn a_solution_answers_the_nearest_challenge() {
    let pairs = [
        ("golf/b/a.sh", "golf/b"),
        ("golf/b/falcon.sh", "golf/b"),
        ("golf/A_2.sh", "golf/a"),
        ("golf/a-b-short.sh", "golf/a-b"),
        ("golf/2023/day1.sh", "golf/2023/day1"),
        ("golf/2023/day10.sh", "golf/2023/day10"),
        ("golf/2024/day1.sh", "golf/2024/day1"),
        ("golf/mine/day10/x.sh", "golf/2023/day10"),
        ("golf/sum/a.sh", "golf/sum/tests"),
        ("golf/odd/mine.sh", "golf/odd/small"),
        ("golf/outside.sh", "outside"),
    ];
    let user = with_challenges(&pairs.map(|(_, folder)| folder));
    for (solution, folder) in pairs {
        user.write(solution, format!("echo {folder}"));
    }
    user.types("golfcheck regress --challenge outside").exits(0).prints("11 of 11 solutions accepted");
}

#[test]
fn a_true_ambiguity_is_an_error_that_names_both() {
    let user = with_challenges(&["golf/2023/day1", "golf/2024/day1"]);
    user.write("golf/day1.sh", "echo golf/2024/day1")
        .types("golfcheck regress")
        .exits(2)
        .prints("golf/2023/day1 or golf/2024/day1");
    user.write("golfcheck.toml", "[solutions.'golf/day1.sh']\nchallenge = 'golf/2024/day1'")
        .types("golfcheck regress")
        .exits(0);
}

#[test]
fn a_longer_number_is_another_challenge() {
    let user = with_challenges(&["golf/day1"]);
    user.write("golf/day10.sh", "echo golf/day1")
        .types("golfcheck regress")
        .exits(2)
        .prints("fits none of the challenges");
}

#[test]
fn adding_a_file_never_hides_a_failure() {
    for (cases, status) in [("sum/tests", 1), ("sum/small", 2)] {
        let user = with_challenges(&[cases]);
        user.write("sum/mine.sh", "echo 2").types("golfcheck regress sum").exits(1).prints("mine.sh");
        user.write(format!("{cases}/own.sh"), format!("echo {cases}"))
            .types("golfcheck regress sum")
            .exits(status)
            .prints("mine.sh");
    }
}

#[test]
fn new_cases_named_after_a_solution_do_not_take_it_from_its_challenge() {
    let user = with_challenges(&["sum/tests", "sum/mine"]);
    user.write("sum/mine.sh", "echo sum/mine").types("golfcheck regress sum").exits(2).prints("sum or sum/mine");
}

#[test]
fn a_saved_output_makes_no_challenge() {
    let user = User::new();
    user.write("golf/perl/pokemon.pl", crate::user::POKEMON_PL)
        .write("golf/perl/nohup.out", "")
        .write("golf/perl/pokemon", "#!/bin/sh");
    user.types("golfcheck regress").exits(0).prints("perl/pokemon is left out");
}

#[test]
fn code_that_is_left_out_shows_in_every_report() {
    let user = with_challenges(&["golf/a"]);
    user.write("golf/a/ok.sh", "echo golf/a")
        .write("golf/a/mine.xyz", "")
        .write("golf/tools/plot.py", "")
        .write("golf/draft.sh", "");
    user.write(
        "golfcheck.toml",
        "solutions.'golf/{draft.sh,tools/*}'.skip = true\nsolutions.'golf/typo.sh'.lang = 'c'",
    );
    let said = user
        .types("golfcheck regress --junit out.xml --markdown out.md")
        .exits(0)
        .warns("\"golf/typo.sh\"] matches no file");
    said.prints("a/mine.xyz is left out, as no language has its extension");
    assert!(["out.xml", "out.md"].iter().all(|report| user.read(report).contains("draft.sh")));
    let left_out = &user.types("golfcheck regress --json").json()["left_out"];
    assert_eq!(
        json!([left_out[0]["name"], left_out[1]["name"], left_out[2]["name"]]),
        json!(["a/mine.xyz", "draft.sh", "tools/plot.py"])
    );
}

#[test]
fn one_entry_holds_a_whole_contest_and_what_changed_comes_first() {
    let user = User::new();
    user.write("golfcheck.toml", "[solutions.'answers/*.py']\nchallenge = 'tasks/{stem}.json'\nfunction = 'p'");
    for task in ["t1", "t2", "t3"] {
        user.write(format!("tasks/{task}.json"), r#"{"train": [{"input": [[1, 0]], "output": [[0, 1]]}], "test": [{"input": [[2], [3]], "output": [[2], [3]]}]}"#);
        user.write(format!("answers/{task}.py"), "p=lambda g:[r[::-1]for r in g]");
    }
    user.types("golfcheck regress answers --bless").exits(0).prints("3 of 3 solutions accepted, 90 bytes in total");
    user.write("answers/t3.py", "p=lambda g:g")
        .types("golfcheck regress answers --only t1 --only t2")
        .exits(0)
        .prints("2 of 2");
    let said = user.types("golfcheck regress answers").exits(1).prints("case train[0]").prints("note\nt3.py");
    said.prints("  yours (1x2)      expected (1x2)\n  1*0*             0*1*\n");
}
