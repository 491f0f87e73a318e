//! Locks a mutex, even if a panic on another thread has poisoned it.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// A panic on another thread reaches the caller by itself, so poisoning would only add a second.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
