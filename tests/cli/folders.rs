//! Challenges of the user's own.

use crate::user::User;

#[test]
fn outputs_compare_as_on_code_golf() {
    let user = User::with_echo();
    user.types(r"printf 'hello \t\r\n\n' | golfcheck check echo").exits(0);
    user.write("old/a.in", "a\rb\r").write("old/a.out", "a\r\nb").types("golfcheck run old -- cat").exits(0);
    user.types(r"printf '\nhello' | golfcheck check echo --input echo/a.in").exits(1).prints("- (a blank line)");
    user.types(r"printf ' hello' | golfcheck check echo").exits(1).prints("- ·hello");
    user.types(r"printf 'hel\xe2\x80\x8blo' | golfcheck check echo")
        .exits(1)
        .prints(r"- hel\u{200b}lo")
        .prints("stdin:1:1");
    user.types(r"printf 'hello\nagain' | golfcheck check echo").exits(1).prints("expected the end of the output");
}

#[test]
fn a_broken_folder_gives_no_verdict() {
    let user = User::with_echo();
    user.write("echo/b.in", "").submits("cat", "").refuses("b.out: this answer is missing");
    user.write("echo/b.out", b"caf\xe9").submits("cat", "").refuses("b.out:1:4: this is not UTF-8");
    user.write("echo/b.out", "").write("echo/c.out", "").submits("cat", "").refuses("c.out: this answer has no .in");
    user.write("echo/challenge.toml", "checker = 'gone.py'").submits("cat", "").refuses("gone.py does not exist");
}

#[test]
fn an_output_loses_no_byte_order_mark_and_a_difference_is_quoted_in_whole_words() {
    let user = User::with_echo();
    user.submits(r"printf '\xef\xbb\xbfhello'", "").exits(1);
    user.submits(r"printf '\xff\xfeh\0e\0l\0l\0o\0'", "").exits(1);
    user.write("echo/a.out", "1.000000").submits("echo 1.0", "").exits(1).prints("`1.000000`").prints("`1.0`");
    user.submits("echo 1.0", "--tolerance 0").exits(0);
    user.submits("echo nan", "--tolerance 1e9").exits(1);
}

#[test]
fn an_input_is_given_as_its_file_has_it() {
    let user = User::new();
    user.write("rev/1.in", "abc").write("rev/1.out", "cba").write("a.py", "print(open(0).read()[::-1])");
    user.types("golfcheck run rev a.py").exits(0);
    user.write("raw/1.in", b"\xff\r\n\0")
        .write("raw/1.out", b"\xff\r\n\0")
        .write("raw/challenge.toml", "compare = 'exact'");
    user.types("golfcheck run raw -- cat").exits(0);
    user.types("golfcheck run raw -- sh -c 'cat; echo'").exits(1);
}

#[test]
fn cases_may_be_large_and_lie_in_twin_folders() {
    let user = User::new();
    let large = "0123456789\n".repeat(500_000);
    user.write("echo/in/1.txt", &large)
        .write("echo/out/1.txt", &large)
        .write("echo/in/2.in", "a")
        .write("echo/out/2.ans", "a");
    user.submits("cat", "").exits(0).prints("2 of 2 cases passed");
    user.types("golfcheck check echo echo/out/1.txt --input echo/in/1.txt").exits(0);
    user.types("truncate -s 65M echo/in/1.txt; golfcheck run echo -- cat")
        .refuses("in/1.txt: this is over the limit of 64 MiB");
}

#[test]
fn an_answer_whose_input_is_gone_is_noticed_even_if_it_is_called_a_out() {
    let user = User::with_echo();
    user.write("echo/b.in", "")
        .write("echo/b.out", "")
        .types("rm echo/a.in; golfcheck run echo -- cat")
        .refuses("a.out: this answer has no .in");
    user.types("cp /bin/true echo/a.out; golfcheck run echo -- cat").exits(0);
}

#[test]
fn a_quine_must_match_to_the_last_byte() {
    let user = User::new();
    let quine = "s='s=%r;print(s%%s)';print(s%s)";
    user.write("quine/challenge.toml", "compare = 'quine'").write("a.py", format!("{quine}\n")).write("b.py", quine);
    user.types("golfcheck run quine a.py").exits(0);
    user.types("golfcheck run quine b.py").exits(1);
    user.types("golfcheck run quine -- true").refuses("against its source");
}
