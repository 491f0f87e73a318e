//! The values that the page sends: options of a request, and a few names of the explorer's own.

use std::fmt::Display;
use std::str::FromStr;

use crate::model::options::Setting;
use crate::model::{Error, Result, excerpt};
use crate::request::Request;
use crate::settings::{LAST_STEP, PUZZLE, REGION, SOLVE};

const LONGEST_VALUE: usize = 200;

/// The names and values in an address, once they are checked.
pub struct Query(Vec<(String, String)>);

impl Query {
    /// Refuses any name that is not `known`. A blank value counts as none.
    pub fn new(pairs: &[(String, String)], known: &[&str]) -> Result<Self> {
        for (index, (name, value)) in pairs.iter().enumerate() {
            let fault = if !known.contains(&name.as_str()) {
                "is not a setting here".into()
            } else if pairs[..index].iter().any(|(earlier, _)| earlier == name) {
                "is given twice".into()
            } else if value.chars().any(char::is_control) {
                "holds a control character".into()
            } else if value.chars().count() > LONGEST_VALUE {
                format!("is longer than {LONGEST_VALUE} characters")
            } else {
                continue;
            };
            return Err(Error::parameter(format!("{} {fault}", excerpt(name))));
        }
        let filled = pairs.iter().filter(|(_, value)| !value.trim().is_empty());
        Ok(Self(filled.cloned().collect()))
    }

    /// `base`, with each of its options that the query names. Any value turns a switch on.
    pub fn request(&self, base: &Request) -> Result<Request> {
        let mut request = base.clone();
        for setting in base.settings() {
            if let Some(text) = self.text(setting.name()) {
                request.assign(setting, &setting.value_of(vec![text.into()]))?;
            }
        }
        Ok(request)
    }

    pub fn text(&self, name: &str) -> Option<&str> {
        let (_, value) = self.0.iter().find(|(known, _)| known == name)?;
        Some(value)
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

/// Whether the page may send this option. It sends those that have a control, except the few that
/// the explorer works out from the query's `frame`, `mode` and `step`.
pub fn is_sent(setting: Setting) -> bool {
    let is_worked_out = [REGION, PUZZLE, SOLVE, LAST_STEP].contains(&setting);
    setting.declared.label.is_some() && !is_worked_out
}
