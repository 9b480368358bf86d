//! Cases are read back once they are written plainly, and an error points at a line of the file.

use golfcheck::Error;
use golfcheck::internals::case::{Case, Data};
use golfcheck::internals::list::{self, Format};

use crate::assert_safe_to_show;

pub fn check_text(case: &[u8]) {
    let text = String::from_utf8_lossy(case);
    let Some(cases) = read(&text, Format::Text) else { return };
    let lines: Vec<_> = text.lines().map(|line| line.replace('\u{a0}', " ")).collect();
    let mut quoted = Vec::new();
    for case in &cases {
        let line = &lines[case.name.strip_prefix("line ").unwrap().parse::<usize>().unwrap() - 1];
        let [input, answer] = sides(case).map(|side| side.replace('\u{a0}', " "));
        assert!(line.split_once(&input).is_some_and(|(_, rest)| rest.contains(&answer)));
        quoted.push(sides(case).map(|side| serde_json::to_string(&side).unwrap()));
    }
    // Quoting is the remedy that the messages offer, so it must always work.
    let plain: String = quoted.iter().map(|sides| sides.join(" -> ") + "\n").collect();
    assert_eq!(list::read(&plain, Format::Text).unwrap().iter().map(sides).collect::<Vec<_>>(), quoted);
}

pub fn check_json(case: &[u8]) {
    let Some(cases) = read(&String::from_utf8_lossy(case), Format::Json) else { return };
    let plain: String = cases.iter().map(json_line).collect();
    assert_eq!(list::read(&plain, Format::JsonLines).unwrap().iter().map(json_line).collect::<String>(), plain);
}

fn read(text: &str, format: Format) -> Option<Vec<Case>> {
    let result = list::read(text, format);
    match &result {
        Ok(cases) => cases.iter().for_each(|case| assert_safe_to_show(&case.name)),
        Err(Error::BadFile { place, cause, .. }) => {
            assert!(place.is_none_or(|place| (1..=text.split('\n').count()).contains(&place.line)));
            assert_safe_to_show(cause);
        }
        Err(other) => panic!("{other}"),
    }
    result.ok()
}

fn sides(case: &Case) -> [String; 2] {
    [&case.input, case.answer.as_ref().unwrap()].map(|side| side.text().into())
}

fn json_line(case: &Case) -> String {
    let spelled = |data: &Data| match data {
        Data::Values(values) => values.iter().map(ToString::to_string).collect::<Vec<_>>(),
        Data::Text(_) => panic!("JSON holds values"),
    };
    let input = match &spelled(&case.input)[..] {
        [one] => format!(r#""input": {one}"#),
        several => format!(r#""args": [{}]"#, several.join(",")),
    };
    let answer = case.answer.as_ref().map(|answer| format!(r#", "output": {}"#, spelled(answer).concat()));
    format!("{{{input}{}}}\n", answer.unwrap_or_default())
}
