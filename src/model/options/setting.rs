//! All that is declared of one option, and the handle by which messages and faces refer to it.

use std::fmt;

use super::given::shell_word;
use super::{Arity, Syntax, Value, forms};

/// What [`options!`](super::options) knows of an option.
pub struct Declaration {
    /// The long flag without its dashes. The keyword and the name in a query follow from it.
    pub name: &'static str,
    /// The lines of the doc comment. The first is all that the short help shows.
    pub help: &'static [&'static str],
    pub syntax: Syntax,
    /// The default, as it would be typed.
    pub default: fn() -> Option<String>,
    /// The default in words, where it depends on other things.
    pub usually: Option<&'static str>,
    /// The names that it takes besides other values, for the help.
    pub built_in: fn() -> Vec<&'static str>,
    /// The heading that it stands under in the help, unless it is one of a command's own.
    pub heading: Option<&'static str>,
    pub short: Option<char>,
    pub alias: Option<&'static str>,
    /// Whether the program takes it without a flag, as it does a rulebook.
    pub is_operand: bool,
    /// Whether recipes give it even at its default.
    pub is_always_written: bool,
    /// Whether only a request for a maze has it, though every output can hold it.
    pub is_for_mazes: bool,
    pub need: Need,
    pub changes: Changes,
    pub inputs: Inputs,
    pub role: Role,
    /// The method of a builder that sets it, or else words for the argument that does.
    pub rust: Option<&'static str>,
    /// The explorer's control. Only an option that has one may be in the page's queries, so it
    /// must not let the page name a file.
    pub label: Option<&'static str>,
}

impl Declaration {
    /// What holds for an option that does not say otherwise.
    pub const USUAL: Self = Self {
        name: "",
        help: &[],
        syntax: forms::SWITCH.syntax,
        default: || None,
        usually: None,
        built_in: Vec::new,
        heading: None,
        short: None,
        alias: None,
        is_operand: false,
        is_always_written: false,
        is_for_mazes: false,
        need: Need::Nothing,
        changes: Changes::Picture,
        inputs: Inputs::Any,
        role: Role::Drawing,
        rust: None,
        label: None,
    };
}

/// The kind of output without which an option would have no effect.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Need {
    Nothing,
    /// Any output, text included, but a pattern file.
    Cells,
    /// An output that is not text or JSON.
    Pixels,
    /// A picture or text.
    Pages,
    Motion,
    /// An animation that knows how to repeat, which video does not.
    Looping,
    /// An animation, or the numbered frames of a flight.
    Pace,
    /// A format whose encoder can try harder.
    Squeezing,
    Pyramid,
    Pdf,
}

/// Whether an option can change the pixels of a still picture, and so a pyramid's identity.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Changes {
    Picture,
    /// Only where the camera moves, since the timing then sets the number of frames.
    Flight,
    Nothing,
}

/// The kinds of users' frames that an option suits.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Inputs {
    Any,
    Text,
    TextOrArrays,
    Arrays,
}

/// What an option is for. A binding may give each role a place of its own.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// It says what is drawn, or how.
    Drawing,
    /// It chooses the world, as a seed or a rulebook does.
    World,
    /// It names users' files, or says how frames are found in them.
    Files,
    /// It asks for a result, such as a file or a count.
    Target,
}

/// One option of a [`Request`](crate::Request), perhaps with one of its values, as a
/// [`Message`](crate::Message) mentions it.
#[derive(Clone, Copy)]
pub struct Setting {
    pub(crate) declared: &'static Declaration,
    choice: Option<Choice>,
}

/// One value of an option.
#[derive(Clone, Copy)]
struct Choice {
    text: &'static str,
    rust: &'static str,
}

impl Setting {
    pub(crate) const fn of(declared: &'static Declaration) -> Self {
        Self {
            declared,
            choice: None,
        }
    }

    /// This option with one value, as it is typed and as Rust has it.
    pub(crate) const fn set_to(self, text: &'static str, rust: &'static str) -> Self {
        Self {
            choice: Some(Choice { text, rust }),
            ..self
        }
    }

    /// Its name, which is the program's long flag without the dashes, such as `text-color`.
    pub fn name(self) -> &'static str {
        self.declared.name
    }

    /// The value that is mentioned with it, if any.
    pub fn choice(self) -> Option<&'static str> {
        self.choice.map(|choice| choice.text)
    }

    /// What it does, with any default.
    pub fn help(self) -> String {
        let declared = self.declared;
        let lines: Vec<&str> = declared.help.iter().map(|line| line.trim()).collect();
        let mut help = lines.join(" ");
        let built_in = (declared.built_in)();
        if !built_in.is_empty() {
            help += &format!(" [built in: {}]", built_in.join(", "));
        }
        if declared.syntax.arity == Arity::Many && !declared.is_operand {
            help += " [may repeat]";
        }
        if let Some(default) = declared.usually.map(String::from).or_else(declared.default) {
            help += &format!(" [default: {default}]");
        }
        help
    }

    /// The kind of value that it takes, such as `Switch`, `Color` or `Time`.
    pub fn kind(self) -> &'static str {
        self.declared.syntax.kind
    }

    /// Whether its value may be a file's name.
    pub(crate) fn takes_a_path(self) -> bool {
        [forms::FILE.syntax.kind, forms::FILES.syntax.kind].contains(&self.kind())
    }

    /// What it is for.
    pub fn role(self) -> Role {
        self.declared.role
    }

    /// The first line of the help, which is a whole phrase.
    pub(crate) fn summary(self) -> &'static str {
        self.declared.help[0]
            .trim()
            .trim_end_matches(['.', ',', ';', ':'])
    }

    /// As the program calls it.
    pub(crate) fn flag(self) -> String {
        let flag = match self.declared.short {
            _ if self.declared.is_operand => self.declared.syntax.placeholder.into(),
            Some(letter) => format!("-{letter}"),
            None => format!("--{}", self.name()),
        };
        match self.choice() {
            Some(choice) => format!("{flag} {}", shell_word(choice)),
            None => flag,
        }
    }

    /// As a builder calls it, or else as a request does.
    pub(crate) fn in_builder(self) -> String {
        let own = self.choice.map(|choice| choice.rust).or(self.declared.rust);
        own.map_or_else(|| self.in_request(), String::from)
    }

    /// By the name that a request takes.
    pub(crate) fn in_request(self) -> String {
        match self.choice() {
            Some(choice) => format!("`{}` = {choice:?}", self.name()),
            None => format!("`{}`", self.name()),
        }
    }

    /// As the explorer's page calls it, if it has a control there.
    pub(crate) fn on_page(self) -> Option<String> {
        let label = self.declared.label?;
        Some(match self.choice() {
            Some(choice) => format!("“{label}: {choice}”"),
            None => format!("“{label}”"),
        })
    }

    /// The value of an option that a command line or a query names, with `words` after it.
    pub(crate) fn value_of(self, mut words: Vec<Value>) -> Value {
        match self.declared.syntax.arity {
            Arity::Switch => Value::Switch(true),
            Arity::Many => Value::List(words),
            Arity::One | Arity::Optional => words.pop().unwrap_or(Value::Switch(true)),
        }
    }
}

/// Options of one name are equal, even if two subjects each declare it, as they do `steps`. So shared
/// code can ask for it of any request. No request has two options of one name.
impl PartialEq for Setting {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name() && self.choice() == other.choice()
    }
}

impl Eq for Setting {}

impl fmt::Debug for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.flag())
    }
}
