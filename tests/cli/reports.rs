use crate::user::User;

#[test]
fn a_strangers_text_stays_text_in_every_report() {
    let user = User::with_echo();
    user.write("a|<b>&.sh", r"printf '</x>|[l](u)\e\0\xc2\x9b\xef\xbf\xbf'").write("ok.sh", "cat");
    let said = user.types("golfcheck run echo *.sh --junit out.xml --markdown out.md --json").exits(1);
    assert_eq!(said.json()["solutions"][1]["failure"]["output"], "</x>|[l](u)\x1b\0\u{9b}\u{ffff}\n");
    assert!(!said.stdout.contains(['\x1b', '\u{9b}']));

    let xml = user.read("out.xml");
    let junit = roxmltree::Document::parse(&xml).unwrap();
    assert_eq!(
        (junit.root_element().attribute("tests"), junit.root_element().attribute("failures")),
        (Some("2"), Some("1"))
    );
    let failure = junit.descendants().find(|node| node.has_tag_name("failure")).unwrap();
    assert!(failure.attribute("message").unwrap().contains("</x>|[l](u)\\u{1b}"));

    let markdown = user.read("out.md");
    assert!(markdown.contains("| ok.sh | accepted | 3 | 1/1 |") && markdown.contains(r"| a\|\<b\>\&.sh | wrong |"));
    assert!(markdown.contains(r"\</x\>\|\[l\](u)"), "{markdown}");
}

#[test]
fn a_grown_solution_is_a_failed_test() {
    let user = User::with_echo();
    user.write("echo/mine.sh", "cat").types("golfcheck regress echo --bless").exits(0);
    user.write("echo/mine.sh", "cat ").types("golfcheck regress echo --junit out.xml --markdown out.md").exits(1);
    assert!(user.read("out.xml").contains(r#"type="regressed""#));
    assert!(user.read("out.md").contains("| mine.sh | regressed | 4 |"));
}

#[test]
fn a_report_never_replaces_a_solution() {
    let user = User::with_echo();
    user.write("a.sh", "cat")
        .write("b.sh", "cat")
        .types("golfcheck run echo --junit a.sh b.sh")
        .refuses("would replace");
    user.types("golfcheck run echo a.sh --markdown echo/a.out").refuses("would replace");
    user.types("golfcheck solve tangram --svg a.sh < /dev/null").refuses("would replace");
    user.types("golfcheck run echo a.sh --json --junit gone/out.xml").refuses("gone/out.xml");
    assert_eq!(user.read("a.sh"), "cat");
}

#[test]
fn a_report_replaces_its_like_and_adds_to_a_job_summary() {
    let user = User::with_echo();
    user.write("summary", "earlier\n");
    for _ in 0..2 {
        user.types("GITHUB_STEP_SUMMARY=summary golfcheck run echo --junit out --markdown summary -- cat").exits(0);
    }
    assert_eq!((user.read("out").matches("<?xml").count(), user.read("summary").matches("###").count()), (1, 2));
    assert!(user.read("summary").starts_with("earlier"));
}
