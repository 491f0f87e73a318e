//! The values that the page sends. Each is read as a typed value, and none as a file's name.

use std::fmt::Display;
use std::str::FromStr;

use crate::model::{Error, Result, excerpt};

const LONGEST_VALUE: usize = 200;

pub struct Query(Vec<(String, String)>);

impl Query {
    /// Refuses any name that is not `known`.
    pub fn new(pairs: Vec<(String, String)>, known: &[&[&str]]) -> Result<Self> {
        for (index, (name, value)) in pairs.iter().enumerate() {
            let fault = match () {
                () if !known.iter().any(|names| names.contains(&name.as_str())) => {
                    "is not a setting here".into()
                }
                () if pairs[..index].iter().any(|(earlier, _)| earlier == name) => {
                    "is given twice".into()
                }
                () if value.chars().any(char::is_control) => "holds a control character".into(),
                () if value.chars().count() > LONGEST_VALUE => {
                    format!("is longer than {LONGEST_VALUE} characters")
                }
                () => continue,
            };
            return Err(Error::parameter(format!("{} {fault}", excerpt(name))));
        }
        Ok(Self(pairs))
    }

    /// A blank value counts as none.
    pub fn text(&self, name: &str) -> Option<&str> {
        self.0
            .iter()
            .find(|(known, value)| known == name && !value.trim().is_empty())
            .map(|(_, value)| value.as_str())
    }

    pub fn optional<T: FromStr<Err: Display>>(&self, name: &str) -> Result<Option<T>> {
        let parse = |text: &str| {
            text.parse()
                .map_err(|error| Error::parameter(format!("{name}: {error}")))
        };
        self.text(name).map(parse).transpose()
    }

    pub fn required<T: FromStr<Err: Display>>(&self, name: &str) -> Result<T> {
        self.optional(name)?
            .ok_or_else(|| Error::parameter(format!("`{name}` is missing")))
    }
}
