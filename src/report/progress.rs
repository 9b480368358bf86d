//! A progress bar that listens to the engine.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::engine::Event;

/// A run this short needs no progress bar.
const QUIET_START: Duration = Duration::from_millis(400);

/// It counts the cases of a lone submission, and otherwise the submissions. It goes when it is dropped.
pub fn listener(submissions: usize) -> impl Fn(Event) + Sync {
    let unit = if submissions == 1 { "cases" } else { "solutions" };
    let style = ProgressStyle::with_template(&format!("{{wide_bar}} {{pos}}/{{len}} {unit}, {{eta}} left"));
    let bar =
        ProgressBar::hidden().with_style(style.expect("the template is valid")).with_finish(ProgressFinish::AndClear);
    bar.set_length(submissions as u64);
    let shown = std::sync::Once::new();
    move |event| {
        if bar.elapsed() > QUIET_START {
            shown.call_once(|| bar.set_draw_target(indicatif::ProgressDrawTarget::stderr()));
        }
        match (event, submissions) {
            (Event::Started { cases }, 1) => bar.set_length(cases as u64),
            (Event::Judged { cases }, 1) => bar.inc(cases as u64),
            (Event::Finished, 2..) => bar.inc(1),
            _ => {}
        }
    }
}
