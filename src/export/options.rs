//! The options that say how files are written. None of them changes a pixel.

use super::pyramid::Shard;
use crate::encode::Effort;
use crate::model::options::{Changes, Declaration, Need, forms, options};

pub const WRITING: Declaration = Declaration {
    heading: Some("Outputs"),
    changes: Changes::Nothing,
    ..Declaration::USUAL
};

options! {
    #[derive(Debug, Clone)]
    pub struct Writing {
        /// Time for bytes, in PNG, GIF, APNG, WebP and HTML;
        /// the pixels are the same
        effort: Option<Effort> = EFFORT {
            name: "effort",
            form: forms::choice::<Effort>("EFFORT", Effort::NAMES),
            default: Effort::default(),
            need: Need::Squeezing,
            rust: Some("Output::effort"),
            ..WRITING
        }
        /// Write only share I of N of a .dzi's tiles
        shard: Option<Shard> = SHARD {
            name: "shard",
            form: forms::parsed::<Shard>("Text", "I/N"),
            need: Need::Pyramid,
            rust: Some("Output::shard"),
            ..WRITING
        }
        /// Never replace a file
        no_clobber: bool = NO_CLOBBER {
            name: "no-clobber",
            form: forms::SWITCH,
            rust: Some("Output::no_clobber"),
            ..WRITING
        }
    }
}

impl Writing {
    /// Whether this run draws only a share of a pyramid's tiles.
    pub fn is_sharded(&self) -> bool {
        self.shard.is_some_and(|shard| shard != Shard::WHOLE)
    }
}
