//! The options that say how the work runs, and change nothing that it makes.

use super::{Changes, Declaration, Form, Value, forms, options};
use crate::model::{Result, byte_size};

/// In bytes.
pub const USUAL_MEMORY: u64 = 4 << 30;
const MOST_THREADS: usize = 1024;

const RUNNING: Declaration = Declaration {
    heading: Some("Running"),
    changes: Changes::Nothing,
    ..Declaration::USUAL
};

options! {
    #[derive(Debug, Clone)]
    pub struct Running {
        /// No progress, notes or closing lines
        quiet: bool = QUIET {
            name: "quiet",
            form: forms::SWITCH,
            short: Some('q'),
            ..RUNNING
        }
        /// How many threads work
        threads: Option<usize> = THREADS {
            name: "threads",
            form: Form::new("Whole", "N", threads, forms::displayed),
            usually: Some("one for each core"),
            rust: Some("Job::threads"),
            ..RUNNING
        }
        /// The memory that a simulation, a puzzle or a frame may take
        max_memory: Option<u64> = MAX_MEMORY {
            name: "max-memory",
            form: Form::new("Bytes", "BYTES", bytes, write_bytes),
            default: USUAL_MEMORY,
            rust: Some("Job::max_memory"),
            ..RUNNING
        }
    }
}

fn threads(value: &Value) -> Result<usize> {
    let count = value
        .whole()?
        .filter(|count| (1..=MOST_THREADS).contains(count));
    count.ok_or_else(|| value.is_not(&format!("a number of threads from 1 to {MOST_THREADS}")))
}

/// Bytes, with an optional unit. `K`, `KB` and `KiB` all mean 1024, as is usual for memory.
fn bytes(value: &Value) -> Result<u64> {
    let text = value.text()?.trim().to_ascii_lowercase();
    let digits = text.trim_end_matches(|letter: char| letter.is_ascii_alphabetic());
    let prefix = text[digits.len()..]
        .trim_end_matches('b')
        .trim_end_matches('i');
    let power = ["", "k", "m", "g", "t"]
        .iter()
        .position(|known| *known == prefix);
    let bytes = match (digits.trim().parse::<f64>(), power) {
        (Ok(number), Some(power)) => number * 1024f64.powi(power as i32),
        _ => 0.0,
    };
    if bytes >= 1.0 {
        Ok(bytes as u64)
    } else {
        Err(value.is_not("an amount of memory, such as 512MiB or 8GiB"))
    }
}

fn write_bytes(bytes: &u64) -> Option<String> {
    // Only these are sure to be whole in their unit.
    let is_round = bytes.is_power_of_two() && *bytes >= 1024;
    Some(if is_round {
        byte_size((*bytes).into()).replace(' ', "")
    } else {
        bytes.to_string()
    })
}
