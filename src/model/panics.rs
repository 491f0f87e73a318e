//! Turns a panic inside another crate's decoder into an error, since a user's odd file is no fault
//! of the program.

use std::any::Any;
use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use super::{Error, excerpt};

/// How the message of such an error starts.
pub const DECODER_FAILED: &str = "the decoder broke down on this file";

thread_local! {
    /// Whether a panic on this thread would be the decoder's.
    static IS_DECODING: Cell<bool> = const { Cell::new(false) };
}

/// Runs `decode`. If it panics, nothing is printed, and the result is an error, to which the caller
/// adds the file's name as to any other. After a panic, the caller must discard whatever `decode`
/// was changing.
pub fn decoding<T, E: From<Error>>(decode: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
    silence_decoders();
    let was_decoding = IS_DECODING.replace(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(decode));
    let is_decoders_fault = IS_DECODING.replace(was_decoding);
    match outcome {
        Ok(result) => result,
        Err(payload) if is_decoders_fault => Err(failure(&*payload).into()),
        Err(payload) => panic::resume_unwind(payload),
    }
}

/// Runs what a decoder calls back, such as the consumer of its frames. A panic in there is a bug,
/// and stays a panic.
pub fn outside_decoder<T>(work: impl FnOnce() -> T) -> T {
    let was_decoding = IS_DECODING.replace(false);
    // A panic skips the next line, which is how `decoding` learns where it came from.
    let result = work();
    IS_DECODING.set(was_decoding);
    result
}

/// Installs a hook, once, that hides decoders' panics and passes all others to the earlier hook.
fn silence_decoders() {
    static HOOK: Once = Once::new();
    // The hook cannot be changed while a panic unwinds.
    if std::thread::panicking() {
        return;
    }
    HOOK.call_once(|| {
        let usual_hook = panic::take_hook();
        panic::set_hook(Box::new(move |report| {
            if !IS_DECODING.get() {
                usual_hook(report);
            }
        }));
    });
}

fn failure(payload: &(dyn Any + Send)) -> Error {
    let formatted = payload.downcast_ref::<String>().map(String::as_str);
    let cause = formatted
        .or(payload.downcast_ref::<&str>().copied())
        .unwrap_or("no reason");
    Error::input(format!(
        "{DECODER_FAILED} ({}), which is corrupt or of a rare kind",
        excerpt(cause)
    ))
    .remedy("save it again, or in another format")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{ErrorKind, Result};

    #[test]
    fn only_a_panic_of_the_decoder_becomes_an_error() {
        let after_a_callback = || -> Result<()> {
            outside_decoder(|| ());
            panic!("row {} is missing", 7)
        };
        let error = decoding(after_a_callback).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Input);
        assert!(error.to_string().contains("row 7 is missing"), "{error}");

        let in_a_callback = || -> Result<()> { outside_decoder(|| panic!("a bug")) };
        assert!(panic::catch_unwind(|| decoding(in_a_callback)).is_err());
        assert!(!IS_DECODING.get());
    }

    /// Runs the test above in a process of its own, to hear what it prints.
    #[test]
    fn only_a_panic_of_the_decoder_is_silent() {
        let mut other_test = std::process::Command::new(std::env::current_exe().unwrap());
        other_test.args([
            "only_a_panic_of_the_decoder_becomes_an_error",
            "--nocapture",
        ]);
        let printed = String::from_utf8(other_test.output().unwrap().stderr).unwrap();
        assert!(
            printed.contains("a bug") && !printed.contains("row 7"),
            "{printed}"
        );
    }
}
