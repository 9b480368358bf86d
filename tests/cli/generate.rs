use crate::user::{FIELD, User};

#[test]
fn a_seed_gives_the_same_inputs_as_it_gives_a_run() {
    let user = User::new();
    for challenge in ["falcon", "tangram"] {
        let one = user.types(&format!("golfcheck gen {challenge} --seed 7")).exits(0).stdout;
        user.types(&format!("golfcheck gen {challenge} --seed 7 --count 3 --out {challenge}s --answers")).exits(0);
        assert_eq!(user.read(&format!("{challenge}s/seed7-000001.in")), one);
        assert_ne!(user.read(&format!("{challenge}s/seed7-000002.in")), one);
        user.types(&format!("golfcheck check {challenge} {challenge}s/*3.out --input {challenge}s/*3.in --strict"))
            .exits(0);
    }
    user.write(
        "known.sh",
        "field=$(cat); [[ $field == $(< falcons/seed7-000002.in) ]] || golfcheck solve falcon <<< $field",
    );
    user.types("golfcheck run falcon --random 3 --seed 7 -- bash known.sh").exits(1).prints("case random/2");
}

#[test]
fn a_fresh_seed_is_printed_and_replays() {
    let user = User::new();
    let first = user.types("golfcheck gen falcon").exits(0);
    assert_eq!(user.types(&format!("golfcheck gen falcon --{}", first.stderr)).stdout, first.stdout);
}

#[test]
fn no_file_is_overwritten() {
    let user = User::new();
    user.types("golfcheck gen falcon --seed 1 --out cases && golfcheck gen falcon --seed 1 --out cases").exits(0);
    user.write("cases/seed1-000001.in", "mine")
        .types("golfcheck gen falcon --seed 1 --out cases")
        .refuses("left as it is");
    assert_eq!(user.read("cases/seed1-000001.in"), "mine");
}

#[test]
fn the_fixed_cases_can_be_written_for_another_judge() {
    let user = User::new();
    user.types("golfcheck gen falcon --fixed --out f && golfcheck gen pokemon --answers --out p").exits(0);
    assert_eq!(user.read("f/statement-normal.in"), FIELD);
    assert_eq!((user.read("p/table.in").len(), user.read("p/table.out").lines().count()), (0, 171));
}
