use serde_json::json;

use crate::user::{TANGRAM_RS, User, in_repository};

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
fn a_program_runs_on_the_scoring_sets_and_a_few_fresh_boards() {
    let user = User::new();
    user.write("best.rs", format!("{TANGRAM_RS:<600}")).write("long.rs", format!("{TANGRAM_RS:<700}"));
    let score = user.types("golfcheck score tangram best.rs --json").exits(0).json();
    assert_eq!(json!([score["score"], score["sets"].as_array().unwrap().len()]), json!([640.0, 5]));
    let table = user.types("golfcheck score tangram long.rs best.rs").exits(0);
    table.prints("1  best.rs   accepted    600  6    640").prints("2  long.rs");
    user.types("golfcheck score tangram -- golfcheck solve tangram").exits(0).prints("no score: a command has no size");
    user.types("golfcheck score tangram --bytes 23 -- golfcheck solve tangram").refuses("--bytes");
}

/// A Bash program that knows the scoring sets' answers, and does `otherwise` on any other board.
fn storing(user: &User, otherwise: &str) -> String {
    let arm = |set| {
        format!(
            "'{}') echo '{}';;\n",
            user.read(&format!("sets/set-{set}.in")).trim(),
            user.read(&format!("sets/set-{set}.out"))
        )
    };
    format!("case $(cat) in\n{}*) {otherwise}\nesac", (1..=5).map(arm).collect::<String>())
}

#[test]
fn stored_tilings_get_no_score_but_a_slow_fresh_board_only_a_note() {
    let user = user_with_outputs();
    let said = user
        .write("a.sh", storing(&user, ":"))
        .types("golfcheck score tangram a.sh")
        .exits(1)
        .prints("case fresh/1")
        .prints("no score");
    user.types(said.command_after("replay the run:")).exits(1).prints("no score");
    user.write("a.sh", storing(&user, "sleep 900"));
    user.types("golfcheck score tangram a.sh --timeout 0.5")
        .exits(0)
        .prints("3 fresh cases ran out of time")
        .prints("score = ");
}

#[test]
fn the_lowest_m_of_the_repeats_counts() {
    let user = User::new();
    user.write("sets/empty.in", "").types("golfcheck solve tangram sets/empty.in > best").exits(0);
    let either =
        "read h; [ -z \"$h\" ] && ((RANDOM % 2)) && yes OOOOOOOOOO | head -20 && exit; golfcheck solve tangram <<< $h";
    // Each of five rounds tosses a coin, so a few runs are sure to see both sides.
    let run = || user.write("a.sh", either).types("golfcheck score tangram --cases sets -- bash a.sh").exits(0);
    std::iter::repeat_with(run)
        .take(12)
        .find(|said| said.stdout.contains("M varied from 0 to 7"))
        .unwrap()
        .prints("M = floor((0) / 1) = 0");
}
