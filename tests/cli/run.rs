use serde_json::json;

use crate::user::{FALCON_PY, FIELD, User};

/// Right unless the field has an asteroid in its top row.
fn top_row_bug() -> String {
    format!("P=print;print=lambda s,**_:P(s[:32].replace('#',' ',1)+s[32:])\n{FALCON_PY}")
}

#[test]
fn a_run_gives_bytes_verdict_slowest_case_and_seed() {
    let user = User::new();
    user.write("mine.py", format!("{FALCON_PY:<200}#é\n"));
    let said = user.types("golfcheck run falcon mine.py --seed 7").exits(0);
    said.prints("accepted: mine.py, 204 bytes (203 characters), Python")
        .prints("slowest: ")
        .prints("seed 7")
        .prints("ends in a newline");
    let run = user.types("golfcheck run falcon --seed 7 --json -- golfcheck solve falcon").exits(0).json();
    assert_eq!(json!([run["verdict"], run["bytes"], run["seed"]]), json!(["accepted", null, 7]));
    assert_eq!(json!([run["cases"][0]["name"], run["cases"][0]["verdict"]]), json!(["statement/cave", "accepted"]));
    user.assert_nothing_left();
}

#[test]
fn a_failure_is_shrunk_and_both_printed_commands_replay_it() {
    let user = User::new();
    user.write("it's $(odd) \x1b.txt", top_row_bug());
    let first =
        user.types("golfcheck run falcon it*.txt --lang python --strict --random 5").exits(1).prints(", shrunk");
    assert!(!first.stdout.contains('\x1b'));
    let case = user.types(&format!("{} --json", first.command_after("replay this case:"))).exits(1).json();
    assert_eq!(case["failure"]["faults"][0]["rule"], "field-changed");
    assert!(case["failure"]["input"].as_str().unwrap().matches('#').count() < FIELD.matches('#').count() / 4);

    let again = user.types(first.command_after("replay the run:")).exits(1);
    let others = |report: &str| report.lines().find(|line| line.starts_with("also")).unwrap().to_owned();
    assert_eq!(others(&again.stdout), others(&first.stdout));
}

#[test]
fn cases_come_from_a_folder_in_the_clean_form() {
    let user = User::new();
    user.write("cases/deep/er.in", "\u{feff}[[1,2],\r\n[3,14],[1,2]]").write("cases/notes.txt", "no case");
    // It prints what it got only while both holes are there, so shrinking keeps them.
    user.write("show.sh", r#"got=$(printf '<%s>' "$@"; cat /dev/fd/0; echo .); [[ $got == *2*14* ]] && echo "$got""#);
    let input = |flags: &str| {
        let run = user.types(&format!("golfcheck run tangram show.sh --cases cases --json {flags}")).exits(1).json();
        assert_eq!(json!([run["cases"][0]["name"], run["cases"][1]]), json!(["deep/er", null]));
        run["failure"]["output"].as_str().unwrap().trim_end_matches(".\n").to_owned()
    };
    assert_eq!(input(""), "<>(1,2), (3,14)\n");
    assert_eq!(input("--coords json"), "<>[[1,2],[3,14]]\n");
    assert_eq!(input("--coords lines --args"), "<1 2><3 14>");
    assert_eq!(input("--coords '2:1 4:3' --args=words"), "<2:1><14:3>");
    assert_eq!(input("--args=whole"), "<(1,2), (3,14)>");
}

#[test]
fn what_is_not_the_submissions_fault_gives_no_verdict() {
    let user = User::new();
    user.write("bad/b.in", "(1,2,3)").write("none/a.txt", "").write("mine.sh", "").write("mine.xyz", "");
    user.types("golfcheck run tangram mine.sh --cases bad").refuses("bad/b.in:1:6");
    user.types("golfcheck run tangram mine.sh --cases none").refuses("no cases");
    user.types("golfcheck run tangram mine.sh --cases gone").refuses("gone");
    user.types("ln -s gone none/more; golfcheck run tangram mine.sh --cases none").refuses("none/more: No such file");
    user.types("golfcheck run tangram gone.py").refuses("gone.py");
    user.types("golfcheck run tangram mine.xyz").refuses("--lang");
    user.types("golfcheck run tangram").refuses("give a source");
    user.types("golfcheck run tangram -- no-such-program").refuses("`no-such-program` is not installed");
    user.types("golfcheck run tangram mine.sh --coords yaml").refuses("--coords takes");
    user.types("golfcheck run tangram mine.sh --args words").refuses("write --args=words");
    user.types("golfcheck run falcon mine.sh --timeout nan").refuses("above 0");
    user.types("golfcheck run falcon mine.sh --jobs 0").refuses("--jobs");
}

#[test]
fn stderr_and_exit_status_never_decide_but_are_shown_on_a_failure() {
    let user = User::with_echo();
    user.submits("cat; echo oops >&2; exit 3", "").exits(0);
    user.submits("cat; kill -SEGV $$", "").exits(0);
    user.submits(r"printf 'oops\e[2J\xff' >&2; exit 3", "").exits(1).prints("status 3").prints("oops\\u{1b}[2J");
}

#[test]
fn a_command_runs_from_the_users_folder() {
    let user = User::with_echo();
    user.write("answer.txt", "hello").types("golfcheck run echo -- cat answer.txt").exits(0);
}

#[test]
fn a_header_and_footer_wrap_the_source_uncounted() {
    let user = User::with_echo();
    user.write("head", "f() {\r\n").write("foot", "}; f").write("mine.sh", b"cat #\xff");
    user.types("golfcheck run echo mine.sh --header head --footer foot").exits(0).prints("6 bytes (not UTF-8)");
    user.types("golfcheck run echo mine.sh --footer mine.sh").refuses("mine.sh:1:6: this is not UTF-8");
    user.write("other.sh", "tac");
    user.types("golfcheck run echo mine.sh other.sh --header <(cat head) --footer foot").exits(0);
}

#[test]
fn several_sources_are_ranked_with_failures_apart() {
    let user = User::with_echo();
    user.write("long.sh", "cat -").write("a.sh", "cat").write("b.sh", "tac").write("no.sh", "");
    let table = user.types("golfcheck run echo no.sh long.sh a.sh b.sh --seed 1").exits(1).stdout;
    let wanted = "\
rank  solution  verdict   bytes  cases  language
   1  a.sh      accepted      3    1/1  Bash
   1  b.sh      accepted      3    1/1  Bash
   3  long.sh   accepted      5    1/1  Bash

not ranked:
solution  verdict  bytes  cases  language  note
no.sh     wrong        0    0/1  Bash      empty-output on a
";
    assert_eq!(table, format!("{wanted}run a failed source alone to see why\n"));
}

#[test]
fn a_failure_says_when_golfcheck_itself_may_be_the_cause() {
    let user = User::with_echo();
    user.submits("cat > $0; cat $0", "").exits(1).prints("  main.sh: line 1").prints("--no-sandbox runs code");
    user.submits("(sleep 900; echo hello) &", "").exits(1).prints("a child outlived the program");
    user.submits("seq 100 >&2", "").exits(1).prints("  8\n  … 84 lines left out\n  93\n");
}

#[test]
fn one_submission_never_changes_anothers_verdict() {
    let user = User::with_echo();
    user.write("stays.sh", "cat; sleep 3 &").write("late.sh", "exec > >(sleep .05;cat); cat");
    user.types("golfcheck run echo stays.sh late.sh --jobs 1").exits(0);
}

#[test]
fn a_submission_without_a_verdict_leaves_the_others_theirs() {
    let user = User::with_echo();
    user.write(
        "golfcheck.toml",
        "[languages.x]\nextensions = ['x']\nrun = 'no-such-tool {source}'\ninstall = 'make it'",
    );
    user.write("a.x", "").write("b.sh", "cat").write("c.sh", "");
    let said = user.types("golfcheck run echo a.x gone.sh b.sh c.sh --json --junit out.xml").exits(2);
    let table = said.json();
    let verdicts: Vec<_> =
        table["solutions"].as_array().unwrap().iter().map(|row| json!([row["name"], row["verdict"]])).collect();
    assert_eq!(
        json!(verdicts),
        json!([["b.sh", "accepted"], ["a.x", "error"], ["gone.sh", "error"], ["c.sh", "wrong"]])
    );
    assert!(table["solutions"][1]["error"].as_str().unwrap().ends_with("To get it: make it"));
    assert!(user.read("out.xml").contains("errors=\"2\""));
}

#[test]
fn a_crash_leads_its_report_and_a_bare_function_gets_a_hint() {
    let user = User::with_echo();
    user.write("a.py", "print(").write("b.py", "lambda s:s").write("c.rs", "|s|s").write("d.c", "main(){*(int*)0=1;}");
    user.types("golfcheck run echo a.py")
        .exits(1)
        .prints("case a\nthe program exited with status 1:")
        .prints("SyntaxError")
        .lacks("empty-output");
    user.types("golfcheck run echo d.c").exits(1).prints("signal 11 (SIGSEGV)").lacks("seed");
    user.types("golfcheck run echo b.py").exits(1).prints("add --function");
    user.types("golfcheck run echo c.rs").exits(1).prints("add --function");
    user.types("golfcheck run echo b.py --function g").refuses("write --function=g");
}

#[test]
fn flags_reach_the_interpreter_the_report_and_the_post() {
    let user = User::with_echo();
    user.write("a.pl", "").types("golfcheck run echo a.pl --flags=-p").exits(0).prints("0 bytes, Perl `-p`");
    user.types("golfcheck answer echo a.pl --flags -p").exits(0).prints("# Perl `-p`, 0 bytes");
    let run = user
        .write("a.c", "main(){puts(W);}")
        .types(r#"golfcheck run echo a.c --json --flags="'-DW=\"hello\"'""#)
        .exits(0)
        .json();
    assert_eq!(json!([run["language"], run["flags"]]), json!(["c", ["-DW=\"hello\""]]));
}

#[test]
fn try_shows_what_a_source_prints() {
    let user = User::new();
    user.write("a.sh", "rev; echo oh >&2; exit 3").write("in", "ab\n").write("f.py", "lambda a,b:[a+b]");
    let said = user
        .types("golfcheck try a.sh --input in")
        .exits(1)
        .warns("oh\na.sh, 24 bytes, Bash; it exited with status 3 after");
    assert_eq!(said.stdout, "ba\n");
    assert_eq!(user.types("echo 1, 2 | golfcheck try f.py --function --takes values -i -").exits(0).stdout, "[3]\n");
    user.write("golfcheck.toml", "[solutions.'g.py']\nchallenge = 'tangram'\nfunction = true").write("g.py", "repr");
    assert_eq!(user.types("echo 1 2 3 4 | golfcheck try g.py -i -").exits(0).stdout, "[(1, 2), (3, 4)]\n");
    user.write("a.sh", "sleep 900").types("golfcheck try a.sh --timeout 0.2").exits(1).warns("no answer within 0.2 s");
}
