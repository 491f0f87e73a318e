//! The values in a request, and the command-line words that they become.
//!
//! The server chooses every option's name, and a value only ever follows its own. So no request can add an option or
//! name a file.

use std::fmt::Display;
use std::str::FromStr;

use crate::model::{Error, Result, excerpt};

const LONGEST_VALUE: usize = 200;

pub struct Settings(Vec<(String, String)>);

impl Settings {
    /// Refuses any name that is not `known`.
    pub fn new(pairs: Vec<(String, String)>, known: &[&[&str]]) -> Result<Self> {
        for (index, (name, value)) in pairs.iter().enumerate() {
            let fault = match () {
                () if !known.iter().any(|names| names.contains(&name.as_str())) => "is not a setting here".into(),
                () if pairs[..index].iter().any(|(earlier, _)| earlier == name) => "is given twice".into(),
                () if value.chars().any(char::is_control) => "holds a control character".into(),
                () if value.chars().count() > LONGEST_VALUE => format!("is longer than {LONGEST_VALUE} characters"),
                () => continue,
            };
            return Err(Error::parameter(format!("{} {fault}", excerpt(name))));
        }
        Ok(Self(pairs))
    }

    /// A blank value counts as none.
    pub fn text(&self, name: &str) -> Option<&str> {
        self.0.iter().find(|(known, value)| known == name && !value.trim().is_empty()).map(|(_, value)| value.as_str())
    }

    pub fn optional<T: FromStr<Err: Display>>(&self, name: &str) -> Result<Option<T>> {
        let parse = |text: &str| text.parse().map_err(|error| Error::parameter(format!("{name}: {error}")));
        self.text(name).map(parse).transpose()
    }

    pub fn required<T: FromStr<Err: Display>>(&self, name: &str) -> Result<T> {
        self.optional(name)?.ok_or_else(|| Error::parameter(format!("`{name}` is missing")))
    }

    /// Each of `names` that has a value, as the option of the same name.
    pub fn options(&self, names: &[&str]) -> Vec<String> {
        let given = names.iter().filter_map(|&name| Some((name, self.text(name)?)));
        given.flat_map(|(name, value)| option(name, value)).collect()
    }
}

/// The words for one long option. A value that looks like an option is joined on, where it cannot be taken for one.
pub fn option(name: &str, value: impl Display) -> Vec<String> {
    let value = value.to_string();
    if value.starts_with('-') { vec![format!("--{name}={value}")] } else { vec![format!("--{name}"), value] }
}

/// Reads `words` as a command would read them from the shell.
pub fn parse<T: clap::Args>(words: &[String]) -> Result<T> {
    let matches = T::augment_args(clap::Command::new("gridreel").no_binary_name(true)).try_get_matches_from(words);
    matches.and_then(|matches| T::from_arg_matches(&matches)).map_err(|error| {
        let text = error.to_string();
        let cause: Vec<&str> = text.lines().take_while(|line| !line.is_empty()).map(str::trim).collect();
        Error::parameter(cause.join(" ").trim_start_matches("error: "))
    })
}
