use crate::user::User;

#[test]
fn a_strangers_text_stays_text_in_every_report() {
    let user = User::with_echo();
    user.write("a|<b>&.sh", r"printf '</x>|[l](u)\e\0\xc2\x9b\xef\xbf\xbf'").write("ok.sh", "cat");
    let said = user.types("golfcheck run echo *.sh --junit out.xml --markdown out.md --json").exits(1);
    assert_eq!(said.json()["solutions"][1]["failure"]["output"], "</x>|[l](u)\x1b\0\u{9b}\u{ffff}");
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

#[test]
fn a_report_never_replaces_a_file_that_a_person_wrote() {
    let user = User::with_echo();
    user.write("README.md", "### golfcheck notes\n")
        .write("pom.xml", "<?xml version='1.0'?><project/>")
        .write("logo.svg", "<svg/>");
    user.types("golfcheck run echo --markdown README.md -- cat").refuses("would replace");
    user.types("golfcheck run echo --junit pom.xml -- cat").refuses("would replace");
    user.types("golfcheck solve tangram --svg logo.svg < /dev/null").refuses("would replace");
    user.types("for _ in 1 2; do golfcheck run echo --markdown a.md -- cat && golfcheck solve tangram --svg a.svg < /dev/null; done").exits(0);
}

#[test]
fn each_junit_failure_has_a_body_with_its_message_seed_and_replay() {
    let user = User::new();
    user.write("a.sh", "echo").types("golfcheck run falcon a.sh --seed 77 --junit out.xml").exits(1);
    let xml = user.read("out.xml");
    let junit = roxmltree::Document::parse(&xml).unwrap();
    let bodies: Vec<_> =
        junit.descendants().filter(|node| node.has_tag_name("failure")).map(|node| node.text().unwrap()).collect();
    let parts = ["the output is empty", "seed 77", "golfcheck run falcon a.sh --seed=77"];
    assert!(
        bodies.len() == 56 && bodies.iter().all(|body| parts.iter().all(|part| body.contains(part))),
        "{bodies:#?}"
    );
}

#[test]
fn a_strangers_text_is_never_a_command_in_a_ci_log() {
    let user = User::with_echo();
    user.write(
        "::stop.sh",
        "printf '::error::a\\n  ::add-mask::b\\r::x::\\n##[group]c ##vso[task.x]' | tee /dev/stderr",
    )
    .write("ok.sh", "cat");
    user.write("post.sh", "cat; : '\n::error::a\n##[group]c'");
    for command in ["run echo ::*", "run echo ::* --json", "run echo *.sh", "try ::*", "answer echo post.sh"] {
        let log = user.types(&format!("CI=true golfcheck {command} 2>&1 | cat")).stdout;
        let is_command =
            |line: &str| line.trim_start().starts_with("::") || line.contains("##[") || line.contains("##vso[");
        assert!(!log.is_empty() && !log.split(['\n', '\r']).any(is_command), "{log}");
    }
}

#[test]
fn a_flag_that_has_no_effect_is_not_ignored_in_silence() {
    let user = User::with_echo();
    user.submits("cat", "--strict --coords json")
        .exits(0)
        .warns("--strict has no effect on echo")
        .warns("--coords has no effect on echo");
    user.types("golfcheck solve pokemon | golfcheck check pokemon --tolerance 1")
        .exits(0)
        .warns("--tolerance has no effect on pokemon");
}
