use std::fs;

use serde_json::json;

use crate::user::{POKEMON_PL, TANGRAM_RS, User, in_repository};

/// A user whose `golf` folder holds one blessed solution of 500 bytes.
fn user() -> User {
    let user = User::new();
    user.write("golf/pokemon.pl", padded(500)).types("golfcheck regress --bless").exits(0);
    user
}

fn padded(bytes: usize) -> String {
    format!("{POKEMON_PL:<bytes$}")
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
    user.write("golf/pokemon.pl", padded(499)).write("golf/pokemon/b.pl", POKEMON_PL);
    user.write("golf/pokemon-ungolfed.pl", POKEMON_PL).write("golf/notes.sh", "");
    let said = user.types("golfcheck regress").exits(0).prints("improved: bytes 500 -> 499 (-1)\n").prints("new");
    said.prints("to record 2 results: golfcheck regress --bless").prints("notes.sh is left out");
    assert_eq!(user.read("golf/records.toml"), records);

    user.write("golf/pokemon-broken.sh", "").types("golfcheck regress --bless").exits(1);
    let records = user.read("golf/records.toml");
    assert!(records.contains("bytes = 499") && records.contains("pokemon/b.pl"));
    assert!(!records.contains("broken") && !records.contains("ungolfed"));
}

#[test]
fn where_there_is_a_score_it_alone_decides() {
    let user = User::new();
    user.write("golf/tangram.rs", format!("{TANGRAM_RS:<600}"));
    user.write("golf/records.toml", "version = 1\n[solutions.'tangram.rs']\nbytes = 601\nm = 7\nscore = 678.3");
    user.types("golfcheck regress --random 0").exits(1).prints("M 7 -> 6 (-1), score 678.3 -> 640 (-38.3)");
    user.write("golf/records.toml", "version = 1\n[solutions.'tangram.rs']\nbytes = 590\nm = 5\nscore = 615.0");
    user.types("golfcheck regress --random 0 --bless").exits(0).prints("improved: bytes 590 -> 600 (+10)");
    assert!(user.read("golf/records.toml").ends_with("bytes = 600\nm = 6\nscore = 640.0\n"));
}

#[test]
fn a_worse_renamed_or_deleted_solution_takes_the_one_command_that_is_printed() {
    let user = user();
    for (change, recorded) in [
        ("echo >> golf/pokemon.pl", "\"pokemon.pl\"]\nbytes = 501"),
        ("mv golf/pokemon{,\\ b}.pl", "1\n\n[solutions.\"pokemon b.pl\"]"),
        ("rm golf/*.pl", "[solutions]\n"),
    ] {
        let failure = user.types(&format!("{change}; golfcheck regress --timeout 30")).exits(1);
        user.types(failure.command_on("is meant")).exits(0);
        assert!(user.read("golf/records.toml").contains(recorded), "{}", user.read("golf/records.toml"));
    }
    user.write("golf/pokemon.pl", "").types("golfcheck regress --accept pokemon.pl").exits(1);
    user.types("golfcheck regress --accept other.pl").refuses("no solution or record has this name");
}

#[test]
fn overlapping_runs_keep_each_others_records() {
    let user = User::with_echo();
    user.write("signs/wait", "").write("echo/quick.sh", "cat");
    user.write("echo/slow.sh", format!("until [ -e {} ]; do sleep 0.01; done; cat", user.path("signs/go").display()));
    let line = "exec golfcheck regress echo --bless --only slow --allow-read signs --timeout 900 > /dev/null";
    let mut slower = user.shell(line).spawn().unwrap();
    user.wait_until_asleep();
    user.types("golfcheck regress echo --bless --only 'q*'; touch signs/go").exits(0);
    assert!(slower.wait().unwrap().success());
    assert!(["quick.sh", "slow.sh"].iter().all(|name| user.read("echo/records.toml").contains(name)));
}

#[test]
fn a_solution_without_a_verdict_leaves_the_others_reported_and_blessed() {
    let user = user();
    user.write("golfcheck.toml", "[languages.x]\nextensions = ['x']\nrun = 'no-such-tool {source}'")
        .write("golf/pokemon.x", "");
    user.write("golf/sum/a.in", "")
        .write("golf/sum/challenge.toml", "checker = 'check.sh'")
        .write("golf/sum/check.sh", "exit 3");
    user.write("golf/sum/a.sh", "").write("golf/pokemon-new.pl", POKEMON_PL);
    let said = user
        .types("golfcheck regress --bless --junit out.xml")
        .exits(2)
        .prints("error: golf/pokemon.x")
        .prints("error: golf/sum/a.sh");
    said.prints("2 of 4 solutions accepted, 925 bytes in total");
    assert!(user.read("golf/records.toml").contains("pokemon-new.pl") && user.read("out.xml").contains("no-such-tool"));
}

#[test]
fn the_first_releases_records_settings_and_folders_open_whole() {
    let user = User::new();
    let said = user
        .types(&format!("cp -r {}/. .; golfcheck regress --json", in_repository("tests/data/first-release")))
        .exits(0);
    let standings: Vec<_> =
        said.json()["solutions"].as_array().unwrap().iter().map(|row| row["standing"].clone()).collect();
    assert_eq!(standings, ["unchanged"; 4]);
}

#[test]
fn a_lost_file_or_an_empty_folder_does_not_pass() {
    let user = user();
    user.types("rm golf/pokemon.pl; golfcheck regress --bless").exits(1).prints("pokemon.pl  missing");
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
    let user = User::new();
    user.write("golf/falcon.py", crate::user::FALCON_PY);
    let seed = |flags| user.types(&format!("golfcheck regress --json {flags}")).json()["solutions"][0]["seed"].clone();
    assert_eq!([seed(""), seed("--seed 9")], [json!(1), json!(9)]);
}

#[test]
fn a_link_to_nowhere_matters_only_in_place_of_a_solution() {
    let user = user();
    user.types("ln -s gone golf/result; ln -s gone 'golf/.#falcon.sh'; golfcheck regress").exits(0);
    user.types("ln -s gone golf/falcon.sh; golfcheck regress").exits(2).prints("golf/falcon.sh: No such file");
}
