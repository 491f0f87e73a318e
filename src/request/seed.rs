//! The seed `random`, which asks for a new one.

use std::hash::{BuildHasher, RandomState};

use crate::model::Job;
use crate::model::words;
use crate::settings::SEED;

pub fn is_random(seed: &str) -> bool {
    seed.eq_ignore_ascii_case("random")
}

/// `seed` itself, or a new one that is told to the user.
pub fn picked(seed: &str, job: &Job) -> String {
    if !is_random(seed) {
        return seed.into();
    }
    let seed = (RandomState::new().hash_one(()) % 1_000_000_000).to_string();
    job.note(words!("picked {} {seed}", SEED));
    seed
}
