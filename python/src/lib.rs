//! `gridreel._native`: the library's requests as Python objects. It only passes values, and the
//! package around it gives them Python's manners.

mod frames;
mod memory;
mod naming;
mod packing;
mod values;
mod watch;
mod worlds;

use std::collections::HashMap;
use std::ffi::OsString;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use gridreel::{Job, LifeView, Progress, Recorder, Request};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use self::frames::{Extras, Packed};
use self::naming::Naming;
use self::values::{Row, Typed, row};
use self::watch::Watch;
use self::worlds::{Cells, KeptLife, KeptMaze, cells_of};

/// The name of each option that is given, and its value.
type Options = Vec<(String, Typed)>;

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn new_request(command: &str) -> PyResult<Request> {
    match command {
        "fractal" => Ok(Request::fractal()),
        "life" => Ok(Request::life()),
        "maze" => Ok(Request::maze()),
        "frames" => Ok(Request::frames()),
        _ => Err(PyValueError::new_err(format!(
            "there is no command {command}"
        ))),
    }
}

/// `request` with these options, once they have passed its checks.
fn filled(mut request: Request, options: Options) -> gridreel::Result<Request> {
    for (name, Typed(value)) in options {
        request = request.set(&name, value)?;
    }
    request.check()?;
    Ok(request)
}

/// One run of a request. One thread may run it while another watches or cancels it.
#[pyclass(frozen, module = "gridreel._native")]
struct Call {
    /// The request with its job, and with no options.
    blank: Request,
    state: Mutex<State>,
    naming: Naming,
    job: Job,
    progress: Arc<Mutex<Option<Progress>>>,
}

struct State {
    request: Request,
    /// The frames that have been added. A world has none, and running uses them up.
    recorder: Option<Recorder>,
}

/// What a call came to.
#[pyclass(frozen, get_all, module = "gridreel._native")]
struct Outcome {
    stream: Py<PyBytes>,
    tallies: Vec<Row>,
    notes: Vec<String>,
}

impl Call {
    /// The GIL is released before the state is locked, so that neither waits for the other.
    fn with_state<T: Send>(
        &self,
        py: Python,
        work: impl FnOnce(&mut State) -> gridreel::Result<T> + Send,
    ) -> PyResult<T> {
        let result = py.detach(|| work(&mut locked(&self.state)));
        result.map_err(|error| self.naming.exception(&error))
    }

    fn with_recorder<T: Send>(
        &self,
        py: Python,
        work: impl FnOnce(&mut Recorder) -> gridreel::Result<T> + Send,
    ) -> PyResult<T> {
        let result = self.with_state(py, |state| state.recorder.as_mut().map(work).transpose())?;
        result
            .ok_or_else(|| PyValueError::new_err("this call takes no frames, or has used them up"))
    }
}

#[pymethods]
impl Call {
    /// `names` has the caller's own words for any options that they gave under other keywords.
    #[new]
    fn new(
        py: Python,
        command: &str,
        options: Options,
        names: HashMap<String, String>,
    ) -> PyResult<Self> {
        let progress = Arc::new(Mutex::new(None));
        let latest = Arc::clone(&progress);
        let job = Job::new().on_progress(move |progress| *locked(&latest) = Some(progress));
        let blank = new_request(command)?.job(job.clone());
        let naming = Naming::new(&blank, names);
        let request = py
            .detach(|| filled(blank.clone(), options))
            .map_err(|error| naming.exception(&error))?;
        let recorder = (command == "frames").then(|| Recorder::with_input(request.input()));
        Ok(Self {
            blank,
            state: Mutex::new(State { request, recorder }),
            naming,
            job,
            progress,
        })
    }

    /// Replaces all its options, and keeps its frames.
    fn revise(&self, py: Python, options: Options) -> PyResult<()> {
        self.with_state(py, |state| {
            let request = filled(self.blank.clone(), options)?;
            if let Some(recorder) = &mut state.recorder {
                recorder.set_input(request.input())?;
            }
            state.request = request;
            Ok(())
        })
    }

    fn is_stack(&self, py: Python, dtype: &str, shape: [u64; 3], bytes: &[u8]) -> PyResult<bool> {
        self.with_recorder(py, |recorder| recorder.is_stack(dtype, shape, bytes))
    }

    fn add(&self, py: Python, cells: Packed, extras: Extras) -> PyResult<()> {
        let frame = extras.add_to(cells.borrowed()).map_err(|bad| {
            let place = format!("`{}`: ", bad.keyword);
            self.naming.exception_at(&place, &bad.error)
        })?;
        self.with_recorder(py, |recorder| recorder.add(frame))
    }

    /// Shows the last of its frames in place of running, and uses them up.
    fn glimpse(&self, py: Python, watch: &Watch) -> PyResult<()> {
        self.with_state(py, |state| match state.recorder.take() {
            Some(recorder) => watch.0.glimpse(&state.request, recorder),
            None => Ok(()),
        })
    }

    #[pyo3(signature = (watch=None))]
    fn run(&self, py: Python, watch: Option<&Watch>) -> PyResult<Outcome> {
        let outcome = self.with_state(py, |state| match (watch, state.recorder.take()) {
            (Some(watch), recorder) => watch.0.run(&state.request, recorder),
            (None, Some(recorder)) => state.request.run_with(recorder),
            (None, None) => state.request.run(),
        })?;
        Ok(Outcome {
            stream: PyBytes::new(py, &outcome.stream).unbind(),
            tallies: outcome
                .tallies
                .iter()
                .map(|tally| row(py, tally))
                .collect::<PyResult<_>>()?,
            notes: outcome
                .notes
                .iter()
                .map(|note| self.naming.worded(note))
                .collect(),
        })
    }

    /// The cells of the last frame.
    fn cells<'py>(&self, py: Python<'py>) -> PyResult<Cells<'py>> {
        cells_of(py, &self.with_state(py, |state| state.request.plane())?)
    }

    fn life(&self, py: Python) -> PyResult<KeptLife> {
        Ok(KeptLife {
            life: self
                .with_state(py, |state| state.request.to_life())?
                .view(LifeView::Slices),
            naming: self.naming.clone(),
        })
    }

    fn maze(&self, py: Python) -> PyResult<KeptMaze> {
        Ok(KeptMaze {
            maze: self.with_state(py, |state| state.request.to_maze())?,
            naming: self.naming.clone(),
        })
    }

    fn progress(&self) -> Option<(&'static str, u64, Option<u64>)> {
        let progress = (*locked(&self.progress))?;
        Some((progress.stage, progress.done, progress.total))
    }

    fn cancel(&self) {
        self.job.cancel();
    }
}

/// The kind of value that each of a command's options takes, by its name.
#[pyfunction]
fn kinds(command: &str) -> PyResult<HashMap<&'static str, &'static str>> {
    let settings = new_request(command)?.settings();
    Ok(settings
        .iter()
        .map(|setting| (setting.name(), setting.kind()))
        .collect())
}

#[pyfunction]
fn run_program(py: Python, arguments: Vec<OsString>) -> u8 {
    let words = std::iter::once("gridreel".into()).chain(arguments);
    py.detach(|| gridreel::run_program(words))
}

#[pymodule]
fn _native(module: &Bound<PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add_function(wrap_pyfunction!(kinds, module)?)?;
    module.add_function(wrap_pyfunction!(packing::pack_characters, module)?)?;
    module.add_function(wrap_pyfunction!(packing::pack_pairs, module)?)?;
    module.add_function(wrap_pyfunction!(run_program, module)?)?;
    module.add_class::<Call>()?;
    module.add_class::<KeptLife>()?;
    module.add_class::<KeptMaze>()?;
    module.add_class::<Watch>()?;
    module.add_class::<Outcome>()
}
