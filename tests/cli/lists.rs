//! One file of cases, and the ways to compare.

use crate::user::{Said, User, is_installed};

fn run(cases: &str, file: &str, source: &str, flags: &str) -> Said {
    User::new().write("cases.txt", cases).write(file, source).types(&format!("golfcheck run cases.txt {file} {flags}"))
}

#[test]
fn a_pasted_block_serves_functions_and_programs() {
    let pasted = "\u{feff}Test cases\r\n\r\n```\r\n  [1, 2, 3]  ->  [3, 2, 1]\r\n  # none\r\n  []         =>  []\r\n  ['a', True] → (true, \"a\")\r\n```\r\n";
    run(pasted, "f.py", "lambda a:a[::-1]", "--function").exits(0).prints("3 of 3 cases passed");
    run(pasted, "a.py", "print(eval(input())[::-1])", "").exits(0);
    run("abc -> cba\n'007' -> '700'", "f.js", "s=>[...s].reverse().join``", "--function").exits(0);
    run("abc -> 3", "a.sh", "wc -c", "").exits(0);
    run("a -> b -> c", "a.sh", "cat", "").refuses("cases.txt:1:");
}

#[test]
fn a_failing_case_is_named_by_its_line_and_replays() {
    let user = User::new();
    user.write("cases.txt", "1 -> [1, [1]]\n\n2 -> [2, [3]]").write("f.py", "lambda n:[n,[n]]");
    let said = user.types("golfcheck run cases.txt f.py --function").exits(1).prints("case line 3").prints("[1][0]");
    user.types(said.command_after("replay this case:")).exits(1).prints("0 of 1 case passed");
    user.types("echo '(2, [3.0])' | golfcheck check cases.txt --case 'line 3'").exits(0);
    user.types("echo '[2, [3]]' | golfcheck check cases.txt --input <(echo 1)").exits(1);
}

#[test]
fn json_cases_may_lie_at_any_depth_and_have_several_arguments() {
    let user = User::new();
    user.write(
        "c.jsonl",
        "{\"args\": [1, 2], \"expected\": 3}\n{\"group\": [{\"args\": [\"a\", \"b\"], \"output\": \"ab\"}]}",
    );
    user.write("f.py", "lambda a,b:a+b").types("golfcheck run c.jsonl f.py --function").exits(0).prints("2 of 2");
    user.write("c.json", r#"[{"input": 1}]"#).types("golfcheck run c.json f.py --function").refuses("has no `output`");
}

#[test]
fn each_mode_serves_programs_and_functions() {
    for (cases, flags, right, wrong) in [
        ("1 -> '007'", "", "'007'", "7"),
        ("1 -> 100000000000000000001", "", "10**20+1", "1e20"),
        ("1 -> [1, 1, 2]", "--compare unordered", "[2,1,1]", "[2,2,1]"),
        ("1 -> a b", "--compare tokens", "'a\\n b'", "'ab'"),
        ("1 -> 0.5", "--tolerance 1e-3", "0.5004", "float('nan')"),
        ("1 -> true\n2 -> false\n3 -> true", "--compare truthy", "n%2*n", "n"),
    ] {
        for (expression, status) in [(right, 0), (wrong, 1)] {
            run(cases, "f.py", &format!("lambda n:{expression}"), &format!("--function {flags}")).exits(status);
            run(cases, "a.py", &format!("n=int(input());print({expression})"), flags).exits(status);
        }
    }
}

#[test]
fn a_program_may_take_a_cases_values_one_by_one() {
    run("'a b', 2 -> 'a b2'", "a.sh", "echo $1$2", "--takes values --args").exits(0);
    run("'abc', [1] -> 4", "a.py", "print(len(input())+len(eval(input())))", "--takes values").exits(0);
    User::new()
        .write("c.json", r#"{"args": [1, 2], "output": 3}"#)
        .write("a.sh", "echo $[$1+$2]")
        .types("golfcheck run c.json a.sh --args")
        .exits(0);
    if is_installed("php") {
        run("3 -> 9", "a.php", "echo$argn**2;", "--flags=-R").exits(0);
    }
}

#[test]
fn perls_list_of_one_item_is_a_list_and_a_wrong_form_of_input_gets_a_hint() {
    run("1 -> [1]\n3 -> [1, 2, 3]", "f.pl", "sub{1..pop}", "--function").exits(0);
    run("1 -> [1]", "f.py", "lambda n:n", "--function").exits(1);
    run("ab -> ba\n12 -> 21", "f.py", "lambda s:s[::-1]", "--function").exits(1).prints("--takes text");
}
