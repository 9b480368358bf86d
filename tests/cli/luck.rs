//! An answer must be right every time.

use crate::user::{POKEMON_PL, User};

#[test]
fn a_program_that_is_right_only_sometimes_is_flaky() {
    let user = User::new();
    user.write("a.pl", format!("exit if rand()<.5;{POKEMON_PL}"));
    user.write("c.txt", "1 -> ab")
        .write("a.py", "print(*{'a','b'},sep='')")
        .write("f.py", "lambda n:''.join({'a','b'})");
    for _ in 0..3 {
        user.types("golfcheck run pokemon a.pl --json").breaks("flaky");
        user.types("golfcheck run c.txt a.py --json").breaks("flaky");
        user.types("golfcheck run c.txt f.py --function --json").breaks("flaky");
    }
}

#[test]
fn a_function_must_work_when_it_is_called_again() {
    let user = User::new();
    user.write("one.txt", "1 -> [1]")
        .write("many.txt", (0..300).map(|n| format!("{n} -> [{n}]\n")).collect::<String>());
    for source in ["def f(n,a=[]):a+=n,;return a", "def f(n):print([n]);exit()"] {
        for cases in ["one.txt", "many.txt"] {
            user.write("f.py", source)
                .types(&format!("golfcheck run {cases} f.py --function --json"))
                .breaks("not-reusable");
        }
    }
}

#[test]
fn ascending_cases_do_not_hide_a_counter_that_is_never_reset() {
    let user = User::new();
    user.write("f.c", "i,s;f(n){for(;i<n;)s+=++i;return s;}");
    for count in [4, 400] {
        user.write("c.txt", (1..=count).map(|n| format!("{n} -> {}\n", n * (n + 1) / 2)).collect::<String>());
        user.types("golfcheck run c.txt f.c --function --json").breaks("not-reusable");
    }
}

#[test]
fn a_hang_a_crash_or_an_exit_costs_a_function_one_case() {
    let user = User::new();
    user.write("c.txt", (0..30).map(|n| format!("{n} -> {n}\n")).collect::<String>());
    user.write("f.py", "import os\ndef f(n):\n while n==3:0\n n==7==os.abort()\n n==9==exit()\n n==11==print(' '*9**8)\n return n//(n!=20)");
    let run = user.types("golfcheck run c.txt f.py --function --timeout 1 --json").exits(1).json();
    let failed = run["cases"].as_array().unwrap().iter().filter(|case| case["verdict"] != "accepted");
    let failed: Vec<String> =
        failed.map(|case| format!("{} {}", case["name"], case["verdict"]).replace('"', "")).collect();
    assert_eq!(failed, ["line 4 timeout", "line 8 wrong", "line 10 wrong", "line 12 output-limit", "line 21 wrong"]);
    assert_eq!(run["skipped"], 0);
}
