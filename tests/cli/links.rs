//! Links and posts as sources, and code pages.

use serde_json::json;

use golfcheck::internals::link::{Link, Site};

use crate::user::User;

fn link(site: Site, language: &str, flags: &[&str], [header, code, footer]: [&str; 3]) -> String {
    let (language, flags) = (language.into(), flags.iter().map(|&flag| flag.into()).collect());
    let link = Link {
        site,
        language,
        flags,
        header: header.into(),
        code: code.into(),
        footer: footer.into(),
        input: "own".into(),
        arguments: vec!["word".into()],
    };
    link.encode(false).unwrap()
}

#[test]
fn a_link_brings_its_language_flags_and_wrapper() {
    let user = User::with_echo();
    let perl = link(Site::Tio, "perl5", &["-p"], ["", "y/X/Y/", ""]);
    user.types(&format!("golfcheck run echo '{perl}'")).exits(0).prints("6 bytes, Perl `-p`");
    let python =
        link(Site::Ato, "python", &[], ["f=\\", "lambda s:s", "import sys;print(f(input()),*sys.argv[1:],end='!')"]);
    assert_eq!(user.types(&format!("golfcheck try '{python}'")).exits(0).stdout, "own word!");
    user.types(&format!("golfcheck run echo '{python}'")).exits(1).prints("add --function");
    user.types(&format!("golfcheck run echo '{python}' --function")).exits(0).prints("10 bytes");
}

#[test]
fn a_bad_link_is_refused_and_no_link_widens_the_sandbox() {
    let user = User::with_echo();
    let whole = link(Site::Ato, "bash", &[], ["", "cat; echo > /dev/null", ""]);
    user.types(&format!("golfcheck run echo '{}'", &whole[..whole.len() - 9])).refuses("cut off");
    user.types(&format!("golfcheck run echo '{}'", link(Site::Tio, "sh -c", &[], ["", "cat", ""])))
        .refuses("`sh -c`, is not one");
    let secret = user.write("secret", "hello").path("secret");
    user.types(&format!(
        "golfcheck run echo '{}'",
        link(Site::Ato, "sed", &["-f", secret.to_str().unwrap()], ["", "p", ""])
    ))
    .exits(1)
    .lacks("+ hello\n+");
    user.write(
        "a.md",
        format!("# Bash, 3 bytes\n\n    cat\n\n<!-- golfcheck call: [\"--header={}\"] -->", secret.display()),
    );
    user.types("golfcheck run echo a.md").exits(0);
}

#[test]
fn a_post_and_its_link_both_run_as_the_answer_did() {
    let user = User::new();
    user.write("cases.txt", "[1, 2] -> [2, 1]\n[] -> []").write("f.py", "def f(a):\n\treturn a[::-1]\n");
    user.types("golfcheck answer cases.txt f.py --function > post.md").exits(0);
    let run = user.types("golfcheck run cases.txt post.md --json").exits(0).json();
    assert_eq!(json!([run["bytes"], run["language"], run["notes"]]), json!([26, "python", []]));
    let post = user.read("post.md");
    let url = post.split(['(', ')']).find(|part| part.starts_with("https://")).unwrap();
    assert_eq!(user.types(&format!("golfcheck try '{url}'")).exits(0).stdout, "[2, 1]\n");
}

#[test]
fn a_post_that_claims_another_size_is_told_so() {
    let user = User::with_echo();
    user.write("a.md", "## [Perl 5](https://www.perl.org/) `-p`, <s>9</s> 5 bytes\r\n\r\n    y/X/Y/\r\n\r\nIt works.");
    user.types("golfcheck run echo a.md").exits(0).prints("the post claims 5 bytes, but its code has 6");
}

#[test]
fn a_code_page_counts_only_if_every_character_is_on_it() {
    let user = User::with_echo();
    user.write("golfcheck.toml", "[languages.page]\nextensions = ['pg']\nrun = 'sh {source}'\nencoding = 'vyxal'");
    user.write("a.pg", "cat #ɾd‹∑").types("golfcheck run echo a.pg").exits(0).prints("9 bytes in the Vyxal");
    user.write("b.pg", "cat #ɾ漢")
        .types("golfcheck run echo b.pg")
        .exits(0)
        .prints("10 bytes in UTF-8, as `漢` is not in");
    user.write("golfcheck.toml", "[languages.page]\nextensions = ['pg']\nrun = 'sh {source}'\nencoding = 'latin-1'");
    user.write("c.pg", b"cat #\xe9").types("golfcheck answer echo c.pg").exits(0).prints("6 bytes").prints("cat #é");
}
