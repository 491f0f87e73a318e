//! The options that were given, with their values as text. Written out, they are a recipe.

use std::fmt::Display;

use super::{Arity, Declaration, Field, Form, Setting};

/// The name of a command, which comes first in a recipe.
pub const COMMAND: Setting = Setting::of(&Declaration {
    name: "command",
    is_operand: true,
    ..Declaration::USUAL
});

/// The options that were given, in order. One that repeats has an entry for each value.
#[derive(Debug, Clone, Default)]
pub struct Given(pub Vec<Entry>);

#[derive(Debug, Clone)]
pub struct Entry {
    pub setting: Setting,
    /// As it would be typed. A switch has none.
    pub value: Option<String>,
}

impl Given {
    /// Adds what the `field` of `setting` holds, unless that is only its default.
    pub fn add<T, F: Field<T>>(&mut self, setting: Setting, form: &Form<T>, field: &F) {
        let declared = setting.declared;
        for value in field.values() {
            let value = (form.write)(value);
            let is_default = match declared.syntax.arity {
                Arity::Switch => value.is_some(),
                _ => F::HOLDS_DEFAULT && value == (declared.default)(),
            };
            if !is_default || declared.is_always_written {
                self.0.push(Entry { setting, value });
            }
        }
    }

    /// Adds `setting` once for each of `values`, which is usually an `Option`.
    pub fn with(mut self, setting: Setting, values: impl IntoIterator<Item: Display>) -> Self {
        for value in values {
            let value = Some(value.to_string());
            self.0.push(Entry { setting, value });
        }
        self
    }

    pub fn switch(mut self, setting: Setting, is_on: bool) -> Self {
        if is_on {
            self.0.push(Entry {
                setting,
                value: None,
            });
        }
        self
    }

    pub fn and(mut self, more: Self) -> Self {
        self.0.extend(more.0);
        self
    }

    /// Only the options that pass the `test`.
    pub fn only(mut self, test: impl Fn(Setting) -> bool) -> Self {
        self.0.retain(|entry| test(entry.setting));
        self
    }

    /// The first option that passes the `test`.
    pub fn find(&self, test: impl Fn(Setting) -> bool) -> Option<Setting> {
        self.0
            .iter()
            .map(|entry| entry.setting)
            .find(|&setting| test(setting))
    }

    /// The names and values of a query. A flag that stands alone has an empty value.
    pub fn pairs(&self) -> Vec<(String, String)> {
        let pair = |entry: &Entry| {
            let value = entry.value.as_deref().unwrap_or_default();
            (entry.setting.name().into(), value.into())
        };
        self.0.iter().map(pair).collect()
    }

    /// The program's arguments.
    pub fn arguments(&self) -> Vec<String> {
        self.0.iter().flat_map(Entry::arguments).collect()
    }

    /// The whole command, for a POSIX shell.
    pub fn command_line(&self) -> String {
        let words: Vec<String> = self
            .arguments()
            .iter()
            .map(|word| shell_word(word))
            .collect();
        format!("gridreel {}", words.join(" "))
    }
}

impl Entry {
    fn arguments(&self) -> Vec<String> {
        let declared = self.setting.declared;
        let flag = self.setting.flag();
        let Some(value) = self.value.clone() else {
            return vec![flag];
        };
        // Neither a file's name nor a value may be taken for a flag.
        let looks_like_a_flag = value.starts_with('-');
        if declared.is_operand && looks_like_a_flag && value != "-" {
            vec![format!("./{value}")]
        } else if declared.is_operand {
            vec![value]
        } else if looks_like_a_flag || declared.syntax.arity == Arity::Optional {
            vec![format!("{flag}={value}")]
        } else {
            vec![flag, value]
        }
    }
}

/// `word`, quoted as far as a POSIX shell needs.
pub(super) fn shell_word(word: &str) -> String {
    let is_plain =
        |character: char| character.is_ascii_alphanumeric() || "+-.,/:=_%@".contains(character);
    // PNG's and XML's text cannot hold these, and a terminal would obey some of them.
    let is_unprintable =
        |it: char| (it.is_control() && it != '\n') || matches!(it, '\u{fffe}' | '\u{ffff}');
    if !word.is_empty() && !word.starts_with('=') && word.chars().all(is_plain) {
        return word.into();
    }
    let mut quoted = String::from("'");
    for character in word.chars() {
        match character {
            '\'' => quoted += r"'\''",
            _ if is_unprintable(character) => {
                quoted += &format!("'$'{}''", character.to_string().as_bytes().escape_ascii())
            }
            _ => quoted.push(character),
        }
    }
    quoted + "'"
}
