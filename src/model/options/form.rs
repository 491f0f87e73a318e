//! A kind of value that options take, such as a colour or a time: how it is read and written.

use super::{Field, Value};
use crate::model::Result;

pub struct Form<T> {
    pub syntax: Syntax,
    pub read: fn(&Value) -> Result<T>,
    /// The text that `read` takes back, or `None` for a flag that stands alone.
    pub write: fn(&T) -> Option<String>,
    /// Whether a value is as good as none at all, as a blank title is.
    pub is_nothing: fn(&Value) -> bool,
}

/// What a face must know of a form.
#[derive(Debug, Clone, Copy)]
pub struct Syntax {
    /// The form's own name, which is also its type in Python's stubs.
    pub kind: &'static str,
    /// What stands for a value in the help.
    pub placeholder: &'static str,
    pub arity: Arity,
    pub dashes: Dashes,
    /// Every value that there is, if they are few.
    pub choices: &'static [&'static str],
}

/// How many values an option takes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Arity {
    /// None: it is on or off.
    Switch,
    /// One or none, as in `--grid=red` and `--grid`.
    Optional,
    One,
    /// One each time that it is repeated.
    Many,
}

/// Whether a value may start with a dash, which on a command line could also start a flag.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Dashes {
    Never,
    InNumbers,
    Always,
}

impl<T> Form<T> {
    /// A form with one value, which starts with no dash.
    pub const fn new(
        kind: &'static str,
        placeholder: &'static str,
        read: fn(&Value) -> Result<T>,
        write: fn(&T) -> Option<String>,
    ) -> Self {
        let syntax = Syntax {
            kind,
            placeholder,
            arity: Arity::One,
            dashes: Dashes::Never,
            choices: &[],
        };
        Self {
            syntax,
            read,
            write,
            is_nothing: |_| false,
        }
    }

    pub const fn of_kind(mut self, kind: &'static str) -> Self {
        self.syntax.kind = kind;
        self
    }

    pub const fn shown_as(mut self, placeholder: &'static str) -> Self {
        self.syntax.placeholder = placeholder;
        self
    }

    pub const fn one_of(mut self, choices: &'static [&'static str]) -> Self {
        self.syntax.choices = choices;
        self
    }

    pub const fn arity(mut self, arity: Arity) -> Self {
        self.syntax.arity = arity;
        self
    }

    pub const fn dashes(mut self, dashes: Dashes) -> Self {
        self.syntax.dashes = dashes;
        self
    }

    pub const fn nothing_if(mut self, is_nothing: fn(&Value) -> bool) -> Self {
        self.is_nothing = is_nothing;
        self
    }

    /// The syntax of an option of this form, whose field has the type `F`.
    pub const fn syntax_in<F: Field<T>>(&self) -> Syntax {
        let mut syntax = self.syntax;
        if F::KEEPS_ALL {
            syntax.arity = Arity::Many;
        }
        syntax
    }

    /// A field whose option is not given.
    pub fn unset<F: Field<T>>(&self, default: Option<T>) -> F {
        F::unset(default)
    }

    /// A field that holds `value`.
    pub fn read_field<F: Field<T>>(&self, value: &Value, default: Option<T>) -> Result<F> {
        let mut field = F::unset(default);
        if *value == Value::Default || (self.is_nothing)(value) {
            return Ok(field);
        }
        let items = match value {
            Value::List(items) if F::KEEPS_ALL => items,
            _ => std::slice::from_ref(value),
        };
        for item in items {
            field.add((self.read)(item)?);
        }
        Ok(field)
    }

    /// The text of `value`, if there is one.
    pub fn write_any(&self, value: Option<T>) -> Option<String> {
        (self.write)(&value?)
    }
}
