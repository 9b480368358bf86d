//! The interpreters that can start once and fork for each case.

use serde::Deserialize;

use super::Source;
use crate::sandbox::{File, HOOK_FOLDER, Hook, Profile};

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Warm {
    Python,
    Ruby,
}

/// `None` where a warm start could differ from a cold one. `driver` is the text that runs in a function's place.
pub fn hook(source: &Source, driver: Option<&[u8]>, profile: &Profile) -> Option<Hook> {
    let language = &source.language;
    let (file, variable, value, serves_any_source) = match language.warm? {
        // A flag such as -I would skip the hook. A hosted language's flags are not Python's.
        Warm::Python if !source.flags.is_empty() && language.preload.is_none() => return None,
        Warm::Python => (
            File::new("sitecustomize.py", include_str!("warm/sitecustomize.py")),
            "PYTHONPATH",
            HOOK_FOLDER.into(),
            true,
        ),
        Warm::Ruby => {
            (File::new("warm.rb", include_str!("warm/warm.rb")), "RUBYOPT", format!("-r{HOOK_FOLDER}/warm.rb"), false)
        }
    };
    let preload = language.preload.iter().map(|modules| ("GOLFCHECK_PRELOAD".into(), modules.clone()));
    // Its hash makes a server that has compiled one driver unfit for another.
    let driver = driver.filter(|_| serves_any_source).map(|text| ("GOLFCHECK_DRIVER".into(), crate::cache::key(&text)));
    let variables = preload.chain(driver).chain([(variable.into(), value)]).collect();
    // A checkout's variables could run its code in a server that other programs then share.
    let serves_any_source = serves_any_source && language.env.is_empty();
    profile.env.iter().all(|(name, _)| name != variable).then_some(Hook { file, variables, serves_any_source })
}
