//! Ctrl-C and its like. They undo what is half done and end the run, unless a command has a use for the next one.

use std::sync::{Mutex, PoisonError};

use crate::export::cleanup;

type Reaction = Box<dyn FnOnce() + Send>;

static DIVERTED: Mutex<Option<Reaction>> = Mutex::new(None);

fn swap(reaction: Option<Reaction>) -> Option<Reaction> {
    std::mem::replace(&mut DIVERTED.lock().unwrap_or_else(PoisonError::into_inner), reaction)
}

pub fn listen(exit: fn()) {
    // If the handler cannot be set, a signal still ends the run, and old files are still whole.
    let _ = ctrlc::set_handler(move || swap(None).map_or_else(|| cleanup::undo_all(exit), |react| react()));
}

/// While this lives, the next signal only calls its reaction.
pub struct Diversion;

impl Diversion {
    pub fn new(reaction: impl FnOnce() + Send + 'static) -> Self {
        swap(Some(Box::new(reaction)));
        Self
    }
}

impl Drop for Diversion {
    fn drop(&mut self) {
        swap(None);
    }
}
