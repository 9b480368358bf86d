//! Line ends do not change a post, and any code is read back from each kind of block.

use golfcheck::internals::post::Post;

use crate::assert_safe_to_show;

pub fn check(case: &[u8]) {
    let read = |markdown: &str| Post::read(markdown).map_err(|error| error.to_string());
    let text = String::from_utf8_lossy(case);
    let post = read(&text);
    match &post {
        Ok(post) => post.link_problem.iter().for_each(assert_safe_to_show),
        Err(message) => assert_safe_to_show(message),
    }
    // Markdown itself cannot hold these.
    if text.contains(['\r', '\0']) {
        return;
    }
    assert_eq!(read(&text.replace('\n', "\r\n")), post);

    let fence = "`".repeat(text.matches('`').count() + 3);
    let escaped = text.replace('&', "&amp;").replace('<', "&lt;");
    for block in [format!("{fence}\n{text}\n{fence}"), format!("<pre><code>{escaped}\n</code></pre>")] {
        let post = read(&format!("# Ruby\n\n{block}\n")).unwrap();
        assert_eq!((&*post.language, String::from_utf8_lossy(&post.code)), ("Ruby", text.clone()));
    }
}
