//! The options that choose a run of Life. Those that say how it is drawn are in `ViewSettings`.

use std::path::PathBuf;

use crate::model::Encoding;
use crate::model::options::{Declaration, Role, forms, options};
use crate::source::life::{Life, ViewSettings};

const CHOOSING: Declaration = Declaration {
    role: Role::World,
    ..Declaration::USUAL
};

options! {
    #[derive(Debug, Clone)]
    pub struct LifeRequest {
        /// A pattern's file or built-in name.
        /// A file holds # and ., RLE, macrocell, plaintext or Life 1.0x; RLE or an apgcode may also
        /// be typed here, and - is standard input
        pattern: Option<PathBuf> = PATTERN {
            name: "pattern",
            form: forms::FILE.shown_as("PATTERN"),
            is_operand: true,
            built_in: || Life::builtin_names().collect(),
            usually: Some("cubes"),
            ..CHOOSING
        }
        /// The encoding of the pattern's file, such as windows-1252 or utf-16le
        encoding: Option<Encoding> = PATTERN_ENCODING {
            name: "encoding",
            form: forms::CHARSET,
            usually: Some("UTF-8, or UTF-16 by its BOM"),
            ..CHOOSING
        }
        /// Dimensions, from 2 to 100
        dims: Option<usize> = DIMS {
            name: "dims",
            form: forms::COUNT.shown_as("D"),
            usually: Some("3 for a grid of # and ., 2 for a Life pattern file"),
            rust: Some("Life::dims"),
            ..CHOOSING
        }
        /// The rule, such as B36/S23,
        /// B2-a/S12, 345/2/4, WireWorld, B5..7/S6,12 or B3/S23:T30,20
        rule: Option<String> = RULE {
            name: "rule",
            form: forms::WORD.shown_as("RULE"),
            usually: Some("the file's, or B3/S23"),
            rust: Some("Life::rule"),
            ..CHOOSING
        }
        /// Find the period, and draw one seamless loop.
        /// It finds that of an oscillator, a spaceship or a gun, by step N or 10,000
        period: bool = PERIOD {
            name: "period",
            form: forms::SWITCH,
            rust: Some("Life::period"),
            ..Declaration::USUAL
        }
        /// The last step
        last_step: Option<u128> = LAST_GENERATION {
            name: "steps",
            form: forms::STEP,
            usually: Some("100 in 2 dimensions, otherwise 6"),
            rust: Some("the last step"),
            short: Some('n'),
            alias: Some("iterations"),
            ..Declaration::USUAL
        }
    }
    beside {
        pub drawing: ViewSettings,
    }
}
