use serde_json::json;

use crate::user::{User, in_repository, solver};

fn user_with_outputs() -> User {
    let user = User::new();
    user.types("golfcheck gen tangram --scoring --answers --out sets").exits(0);
    user
}

#[test]
fn saved_outputs_get_a_score_with_its_arithmetic() {
    let user = user_with_outputs();
    user.types("golfcheck score tangram --bytes 699 --outputs sets")
        .exits(0)
        .prints("set-1  I 7, O 7, L 7, J 7, T 7, Z 7, S 7; minimum 7, best 7")
        .prints("set-2  cannot be tiled")
        .prints("M = floor((7 + 6 + 6 + 6) / 4) = 6; the best M is 6")
        .prints("score = (1000 - 699) * (6 / 10 + 1) = 481.6");
    let score = user.types("golfcheck score tangram --bytes 1001 --outputs sets --json").exits(0).json();
    let fields = ["verdict", "bytes", "m", "best_m", "score"].map(|field| &score[field]);
    assert_eq!(json!(fields), json!(["accepted", 1001, 6, 6, -1.6]));
}

#[test]
fn one_wrong_set_means_no_score_and_a_missing_one_no_verdict() {
    let user = user_with_outputs();
    user.types("cp sets/set-1.out sets/set-3.out");
    user.types("golfcheck score tangram --bytes 1 --outputs sets")
        .exits(1)
        .prints("sets/set-3.out:")
        .prints("no score");
    let score = user.types("golfcheck score tangram --bytes 1 --outputs sets --json").exits(1).json();
    assert_eq!(json!([score["verdict"], score["m"], score["score"], score["best_m"]]), json!(["wrong", null, null, 6]));
    user.types("rm sets/set-4.out; golfcheck score tangram --bytes 1 --outputs sets").refuses("sets/set-4.out");
    user.types("golfcheck score tangram --outputs sets").refuses("--bytes");
    user.types("golfcheck score falcon --bytes 1 --outputs sets").refuses("size alone");
}

#[test]
fn every_board_must_keep_one_origin() {
    let user = user_with_outputs();
    let flip = |set| format!("tac sets/set-{set}.out | tr LJSZ JLZS > flipped; mv flipped sets/set-{set}.out;");
    let score = "golfcheck score tangram --bytes 1 --outputs sets";
    user.types(&(flip(3) + score)).exits(1).prints("mixed-origin").prints("case set-3").prints("set-3  wrong");
    user.types(&([1, 2, 4, 5].map(flip).concat() + score)).exits(0);
    user.types(&format!("{score} --strict")).exits(1).prints("strict-format");
}

#[test]
fn other_sets_may_be_scored_but_one_must_be_tileable() {
    let user = User::new();
    user.write("sets/odd.in", "1 2").write("sets/odd.out", "\n\n X");
    let score = "golfcheck score tangram --bytes 500 --outputs sets --cases sets";
    user.types(score).exits(0).prints("no score: no set can be tiled");
    user.types(&format!("cp {}/* sets", in_repository("cases/tangram/statement")));
    user.types(score).exits(0).prints("= 6; the best M is 7").prints("= 800");
}

#[test]
fn a_program_runs_on_the_scoring_sets_alone() {
    let user = User::new();
    user.write("best.sh", format!("{:<300}", solver("tangram")))
        .write("long.sh", format!("{:<400}", solver("tangram")));
    let score = user.types("golfcheck score tangram best.sh --json").exits(0).json();
    assert_eq!(json!([score["score"], score["cases"].as_array().unwrap().len()]), json!([1120.0, 5]));
    let table = user.types("golfcheck score tangram long.sh best.sh").exits(0);
    table.prints("1  best.sh   accepted    300  6   1120").prints("2  long.sh");
    user.types("golfcheck score tangram --bytes 900 -- golfcheck solve tangram").exits(0).prints("= 160");
}
