//! A challenge with a generator and a reference.

use crate::user::User;

fn user() -> User {
    let user = User::new();
    user.write("len/challenge.toml", "generator = 'make.sh'\nreference = 'right.sh'");
    user.write("len/make.sh", "RANDOM=$1; seq -s '' $((RANDOM % 30 + 1))").write("len/right.sh", "read s; echo ${#s}");
    user
}

#[test]
fn seeded_cases_find_the_smallest_input_that_breaks_an_answer() {
    let user = user();
    user.write("a.sh", "wc -L").types("golfcheck run len a.sh").exits(0).prints("20 of 20 cases passed; seed");
    let said = user.write("a.sh", "head -c 9 | wc -L").types("golfcheck run len a.sh --random 200 --seed 1").exits(1);
    let said = said.prints("input:\n  12345678910\n");
    user.types(said.command_after("replay this case:")).exits(1).prints("0 of 1 case passed").prints("  12345678910\n");
}

#[test]
fn gen_and_solve_use_them() {
    let user = user();
    let input = user.types("golfcheck gen len --seed 3").exits(0).stdout;
    user.types("golfcheck gen len --seed 3 --count 2 --answers --out made").exits(0);
    assert_eq!(
        (user.read("made/seed3-000001.in"), user.read("made/seed3-000001.out")),
        (input.clone(), format!("{}\n", input.len() - 1))
    );
    assert_eq!(user.types("echo four | golfcheck solve len").exits(0).stdout, "4\n");
    User::with_echo().types("golfcheck gen echo").refuses("has no generator");
}

#[test]
fn their_failure_is_never_the_submissions_and_no_submission_can_read_them() {
    let user = user();
    user.write("a.sh", format!(". {}", user.path("len/right.sh").display()));
    user.types("golfcheck run len a.sh --allow-read .").exits(1).prints("cannot read its challenge's files");
    user.write("len/a.in", "ab")
        .write("len/a.out", "3")
        .types("golfcheck run len -- wc -L")
        .refuses("right.sh is wrong on case a");
    user.write("len/right.sh", "exit 1")
        .types("golfcheck run len -- wc -L")
        .refuses("the reference len/right.sh exited with status 1");
    user.write("len/make.sh", format!("touch {}", user.path("made").display()));
    user.types("golfcheck run len -- wc -L").refuses("the generator len/make.sh exited");
    user.write("len/challenge.toml", "generator = 'make.sh'")
        .types("golfcheck run len -- cat")
        .refuses("needs a `reference`");
}
