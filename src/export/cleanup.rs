//! What must be undone if the program is told to stop: temporary files, child processes, the
//! terminal's state.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError, RwLock};

use crate::model::locked;

type Action = Box<dyn FnOnce() + Send>;

/// The next key, and the actions by key.
static PENDING: Mutex<(u64, BTreeMap<u64, Action>)> = Mutex::new((0, BTreeMap::new()));
/// Shared while something is being made and listed, so that a stop never comes between the two.
static GATE: RwLock<()> = RwLock::new(());

/// Keeps an action listed. Dropping it takes the action off the list, without running it.
#[must_use]
pub struct Listed(u64);

impl Drop for Listed {
    fn drop(&mut self) {
        let _action = locked(&PENDING).1.remove(&self.0);
    }
}

/// Runs `make`, which gives a value and the action that undoes it, and lists that action.
pub fn track<T, Undo: FnOnce() + Send + 'static, E>(
    make: impl FnOnce() -> Result<(T, Undo), E>,
) -> Result<(T, Listed), E> {
    let _open = GATE.read().unwrap_or_else(PoisonError::into_inner);
    let (value, undo) = make()?;
    let (next, actions) = &mut *locked(&PENDING);
    *next += 1;
    actions.insert(*next, Box::new(undo));
    Ok((value, Listed(*next)))
}

/// Runs every listed action, newest first, and then `exit`. Nothing more can be made meanwhile.
#[cfg(feature = "cli")]
pub fn undo_all(exit: impl FnOnce()) {
    let _closed = GATE.write().unwrap_or_else(PoisonError::into_inner);
    // The list stays locked, so that a thread that fails because of the undoing stops before it can
    // complain.
    let mut list = locked(&PENDING);
    std::mem::take(&mut list.1)
        .into_values()
        .rev()
        .for_each(|undo| undo());
    exit();
}
