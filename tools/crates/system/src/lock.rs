//! Locking that goes on after a panic.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// A panic in another thread must not keep this one from ending processes and deleting files.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
