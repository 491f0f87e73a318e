//! The options of the fractal.

use std::path::PathBuf;
use std::sync::OnceLock;

use crate::model::options::{Changes, Declaration, Need, Role, forms, options};
use crate::model::{Color, Encoding};
use crate::source::fractal::Fractal;

/// The name that asks for a rulebook from a seed.
pub const RANDOM_BOOK: &str = "random";

const CHOOSING: Declaration = Declaration {
    role: Role::World,
    ..Declaration::USUAL
};

options! {
    #[derive(Debug, Clone)]
    pub struct FractalRequest {
        /// A rulebook's file or built-in name,
        /// or - for standard input
        rules: Option<PathBuf> = RULES {
            name: "rules",
            form: forms::FILE.shown_as("RULES"),
            is_operand: true,
            built_in: || FractalRequest::builtin_names().collect(),
            usually: Some("medallion"),
            ..CHOOSING
        }
        /// The start, as .#./..#/### or a file
        start: Option<String> = START {
            name: "start",
            form: forms::WORD.of_kind("Path").shown_as("GRID"),
            rust: Some("Fractal::start"),
            ..CHOOSING
        }
        /// The encoding of the rulebook's and the start's files, such as windows-1252 or utf-16le
        encoding: Option<Encoding> = BOOK_ENCODING {
            name: "encoding",
            form: forms::CHARSET,
            usually: Some("UTF-8, or UTF-16 by its BOM"),
            ..CHOOSING
        }
        /// For the rulebook `random`: a number or any word;
        /// `random` picks one and prints it
        seed: Option<String> = BOOK_SEED {
            name: "seed",
            form: forms::SEED,
            usually: Some("0"),
            ..CHOOSING
        }
        /// The colour of each of these characters
        colors: Vec<(String, Color)> = BOOK_COLOR {
            name: "color",
            form: forms::COLORS,
            need: Need::Cells,
            rust: Some("Fractal::color"),
            ..Declaration::USUAL
        }
        /// Zoom for ever into a copy of the pattern,
        /// where a block holds one
        zoom_loop: bool = ZOOM_LOOP {
            name: "zoom-loop",
            form: forms::SWITCH,
            need: Need::Pixels,
            rust: Some("Fractal::zoom_loop"),
            ..Declaration::USUAL
        }
        /// Write the rulebook out to edit;
        /// - is standard output
        save_rules: Option<PathBuf> = SAVE_RULES {
            name: "save-rules",
            form: forms::FILE,
            changes: Changes::Nothing,
            role: Role::Target,
            rust: Some("Fractal::rules"),
            ..Declaration::USUAL
        }
        /// The last step
        last_step: Option<u128> = LAST_STEP {
            name: "steps",
            form: forms::STEP,
            usually: Some("18, or for a single-cell book the last of at most 2187 cells a side"),
            rust: Some("the last step"),
            label: Some("Step"),
            short: Some('n'),
            alias: Some("iterations"),
            ..Declaration::USUAL
        }
    }
    beside {
        /// The files are read once, for this request and its later clones.
        pub loaded: OnceLock<NamedFractal>,
    }
}

#[derive(Debug, Clone)]
pub struct NamedFractal {
    pub fractal: Fractal,
    /// What messages call its rulebook.
    pub name: String,
}

impl FractalRequest {
    pub fn builtin_names() -> impl Iterator<Item = &'static str> {
        Fractal::builtin_names().chain([RANDOM_BOOK])
    }
}
