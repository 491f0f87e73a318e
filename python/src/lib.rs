//! `gridreel._native`: the library's [`binding`] as Python objects. The package around it gives
//! them their manners.

use std::ffi::OsString;
use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use gridreel::binding;
use gridreel::{Color, Error, ErrorKind, Job, Progress};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::{PyByteArray, PyBytes};

fn exception(error: Error) -> PyErr {
    match error.kind() {
        ErrorKind::Io => io::Error::new(
            error.io_kind().unwrap_or(io::ErrorKind::Other),
            error.to_string(),
        )
        .into(),
        _ => PyValueError::new_err(error.to_string()),
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Packed pairs of floats, which cross far faster than tuples do.
fn places(bytes: &[u8]) -> Vec<[f64; 2]> {
    bytes
        .as_chunks::<8>()
        .0
        .as_chunks::<2>()
        .0
        .iter()
        .map(|place| place.map(f64::from_ne_bytes))
        .collect()
}

/// An option's name, and its value unless it is a switch.
type Keyword = (String, Option<OsString>);

fn borrowed(keywords: &[Keyword]) -> Vec<(&str, Option<OsString>)> {
    keywords
        .iter()
        .map(|(name, value)| (&name[..], value.clone()))
        .collect()
}

/// The library refuses a hold of nothing, and one without end.
fn duration(seconds: f64) -> Duration {
    Duration::try_from_secs_f64(seconds.max(0.0)).unwrap_or(Duration::MAX)
}

/// The forms of `Frame` in `_frames.py`.
#[derive(FromPyObject)]
enum Frame {
    Array(String, Vec<u64>, PyBackedBytes),
    Places(PyBackedBytes),
    PlacedNumbers(PyBackedBytes, Vec<f64>),
    PlacedWords(PyBackedBytes, Vec<String>),
    Text(Vec<String>),
    Words(Vec<Vec<String>>),
}

impl Frame {
    fn borrowed(&self) -> gridreel::Frame<'_> {
        match self {
            Self::Array(dtype, shape, bytes) => gridreel::Frame::from_bytes(dtype, shape, bytes),
            Self::Places(at) => gridreel::Frame::from_places(places(at)),
            Self::PlacedNumbers(at, numbers) => gridreel::Frame::from_placed_numbers(
                places(at).into_iter().zip(numbers.iter().copied()),
            ),
            Self::PlacedWords(at, words) => {
                gridreel::Frame::from_placed_words(places(at).into_iter().zip(words))
            }
            Self::Text(rows) => gridreel::Frame::from_lines(rows),
            Self::Words(rows) => gridreel::Frame::from_words(rows),
        }
    }
}

/// One thread may run it while another watches or cancels it. The GIL is released before the call
/// is locked.
#[pyclass(frozen, module = "gridreel._native")]
struct Call {
    call: Mutex<binding::Call>,
    job: Job,
    progress: Arc<Mutex<Option<Progress>>>,
}

impl Call {
    fn with<T: Send>(
        &self,
        py: Python,
        work: impl FnOnce(&mut binding::Call) -> gridreel::Result<T> + Send,
    ) -> PyResult<T> {
        py.detach(|| work(&mut locked(&self.call)))
            .map_err(exception)
    }
}

#[pymethods]
impl Call {
    #[new]
    fn new(
        py: Python,
        command: &str,
        operand: Option<OsString>,
        keywords: Vec<Keyword>,
    ) -> PyResult<Self> {
        let progress = Arc::new(Mutex::new(None));
        let latest = Arc::clone(&progress);
        let job = Job::new().on_progress(move |progress| *locked(&latest) = Some(progress));
        let call = py.detach(|| {
            binding::Call::new(
                command,
                operand.as_deref(),
                &borrowed(&keywords),
                job.clone(),
            )
        });
        Ok(Self {
            call: Mutex::new(call.map_err(exception)?),
            job,
            progress,
        })
    }

    fn revise(&self, py: Python, keywords: Vec<Keyword>) -> PyResult<()> {
        self.with(py, |call| call.revise(&borrowed(&keywords)))
    }

    fn is_stack(&self, py: Python, dtype: &str, shape: [u64; 3], bytes: &[u8]) -> PyResult<bool> {
        self.with(py, |call| call.is_stack(dtype, shape, bytes))
    }

    fn add(
        &self,
        py: Python,
        frame: Frame,
        marks: Vec<(String, PyBackedBytes)>,
        caption: &str,
        hold: Option<f64>,
        playback: Option<(f64, u32)>,
    ) -> PyResult<()> {
        let mark = |(color, at): &(String, PyBackedBytes)| match color.parse::<Color>() {
            Ok(color) => Ok((color, places(at))),
            Err(error) => Err(PyValueError::new_err(format!("`marks`: {error}"))),
        };
        let marks = marks.iter().map(mark).collect::<PyResult<Vec<_>>>()?;
        self.with(py, |call| {
            let mut frame = frame.borrowed().caption(caption);
            for (color, places) in marks {
                frame = frame.mark(color, places);
            }
            if let Some(seconds) = hold {
                frame = frame.hold(duration(seconds));
            }
            if let Some((seconds, plays)) = playback {
                frame = frame.playback(duration(seconds), plays);
            }
            call.add(frame)
        })
    }

    fn run<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        Ok(PyBytes::new(py, &self.with(py, binding::Call::run)?))
    }

    fn cells<'py>(&self, py: Python<'py>) -> PyResult<(usize, Bound<'py, PyByteArray>)> {
        self.with(py, binding::Call::plane)
            .map(|(width, cells)| (width, PyByteArray::new(py, &cells)))
    }

    fn take_notes(&self, py: Python) -> PyResult<Vec<String>> {
        self.with(py, |call| Ok(call.take_notes()))
    }

    fn progress(&self) -> Option<(&'static str, u64, Option<u64>)> {
        locked(&self.progress).map(
            |Progress {
                 stage, done, total, ..
             }| (stage, done, total),
        )
    }

    fn cancel(&self) {
        self.job.cancel();
    }
}

#[pyfunction]
fn run_program(py: Python, arguments: Vec<OsString>) -> u8 {
    py.detach(|| binding::run_program(arguments))
}

#[pymodule]
fn _native(module: &Bound<PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add_function(wrap_pyfunction!(run_program, module)?)?;
    module.add_class::<Call>()
}
