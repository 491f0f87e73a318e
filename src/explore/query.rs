//! The values that the page sends: options of a request, and a few names of the explorer's own.

use std::fmt::Display;
use std::str::FromStr;

use crate::model::options::{Arity, Setting, Value};
use crate::model::{Error, Result, excerpt};
use crate::request::Request;

const LONGEST_VALUE: usize = 200;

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

    /// `base`, with each of its options that the query names.
    pub fn request(&self, base: &Request) -> Result<Request> {
        request_of(&self.0, base)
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

/// Whether the page may send this option. So no option that reads or writes a file has a control.
pub fn has_control(setting: Setting) -> bool {
    setting.declared.label.is_some()
}

/// `base`, with the options that `pairs` name. A switch is on whatever its value is.
pub fn request_of(pairs: &[(String, String)], base: &Request) -> Result<Request> {
    let mut request = base.clone();
    for setting in base.settings() {
        let own = pairs.iter().filter(|(name, _)| name == setting.name());
        let mut words: Vec<Value> = own.map(|(_, value)| value.as_str().into()).collect();
        if words.is_empty() {
            continue;
        }
        if setting.declared.syntax.arity == Arity::Optional {
            // A query cannot leave a value out, so an empty one stands for that.
            words.retain(|word| *word != Value::from(""));
        }
        request.assign(setting, &setting.value_of(words))?;
    }
    Ok(request)
}
