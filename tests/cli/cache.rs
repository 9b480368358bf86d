//! The machine's trouble is never blamed on a submission.

use crate::user::{User, WITHOUT_NAMESPACES, has_namespaces};

#[test]
fn a_damaged_cache_mends_itself() {
    let user = User::with_echo();
    user.write("a.c", "main(){puts(\"hello\");}");
    for damage in ["true", "truncate -s 100", "truncate -s 0", "shred -s 9000", "rm"] {
        user.types(&format!(
            "golfcheck run echo a.c && find .cache -type f -exec {damage} {{}} + && golfcheck run echo a.c"
        ))
        .exits(0);
    }
    user.types("rm -r .cache; touch .cache; golfcheck run echo a.c").exits(0);
}

#[test]
fn a_build_does_not_outlive_a_change_to_a_file_that_it_included() {
    let user = User::with_echo();
    let word = user.path("my words/word");
    user.write("a.c", format!("main(){{puts(\n#include {word:?}\n);}}"))
        .write("a.rs", format!("fn main(){{print!(include!({word:?}))}}"));
    user.write(
        "golfcheck.toml",
        format!("[languages.x]\nextensions = ['x']\nbuild = 'cp {word:?} word'\nrun = 'xargs -a {{dir}}/word'"),
    )
    .write("a.x", "");
    for flags in ["--allow-read 'my words'", "--no-sandbox"] {
        let run = format!("golfcheck run echo a.c a.rs a.x {flags}");
        user.write(&word, "\"hello\"").types(&run).exits(0);
        user.write(&word, "\"other\"").types(&run).exits(1).lacks("accepted");
    }
}

#[test]
fn a_full_temporary_folder_is_no_compile_error() {
    if has_namespaces() {
        let user = User::with_echo().on(WITHOUT_NAMESPACES);
        user.write("a.rs", "fn main(){print!(\"hello\")}");
        user.types("unshare -rm sh -c 'mount -t tmpfs -o size=64k none .tmp && golfcheck run echo a.rs'")
            .refuses("is full");
    }
}
