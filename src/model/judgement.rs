//! What a judge finds in one output, and what a solver gives for one input.

use super::fault::Fault;

/// A labelled fact that a challenge reports, and that nothing else interprets.
#[derive(Clone, Debug, PartialEq)]
pub struct Figure {
    /// Its name in JSON and in records.
    pub key: &'static str,
    pub value: serde_json::Value,
}

/// Figures, and the words that say the same to a person.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Figures {
    pub list: Vec<Figure>,
    pub text: String,
}

impl Figures {
    pub fn new(text: String, list: impl IntoIterator<Item = (&'static str, serde_json::Value)>) -> Self {
        Self { text, list: Vec::new() }.with("", list)
    }

    /// Adds to the text, and adds or replaces figures.
    pub fn with(mut self, text: &str, list: impl IntoIterator<Item = (&'static str, serde_json::Value)>) -> Self {
        self.text += text;
        for (key, value) in list {
            self.list.retain(|figure| figure.key != key);
            self.list.push(Figure { key, value });
        }
        self
    }

    pub fn get(&self, key: &str) -> Option<&serde_json::Value> {
        self.list.iter().find(|figure| figure.key == key).map(|figure| &figure.value)
    }
}

/// A choice that an output made, and that a submission's other outputs must fit.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Choice {
    pub topic: &'static str,
    pub value: Box<str>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Judgement {
    /// Empty exactly when the output is right.
    pub faults: Vec<Fault>,
    /// A remark on an accepted output.
    pub note: Option<String>,
    pub figures: Figures,
    pub choice: Option<Choice>,
}

impl Judgement {
    pub fn is_accepted(&self) -> bool {
        self.faults.is_empty()
    }
}

impl From<Vec<Fault>> for Judgement {
    fn from(faults: Vec<Fault>) -> Self {
        Self { faults, ..Self::default() }
    }
}

/// A right answer.
#[derive(Clone, Debug, Default)]
pub struct Solution {
    pub output: Vec<u8>,
    pub figures: Figures,
}
