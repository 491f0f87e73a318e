//! Life and mazes that are kept from one call to the next, and give their cells on the caller's own
//! thread.
//!
//! They take only plain whole numbers that make a window. For anything else they give `None`, and
//! the package asks a request, which reads every form of a value and words what is wrong with it.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use gridreel::{Job, Life, Maze, Plane, Region};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyByteArray};

use crate::locked;
use crate::naming::Naming;

/// How often long work stops to see whether Ctrl-C was pressed.
const LISTENING_INTERVAL: Duration = Duration::from_millis(50);

/// The rows and columns of an array, and a byte for each cell that is 1 if it is lit.
pub type Cells<'py> = ((usize, usize), Bound<'py, PyByteArray>);

pub fn cells_of<'py>(py: Python<'py>, plane: &Plane) -> PyResult<Cells<'py>> {
    let bytes = PyByteArray::new_with(py, plane.cells.len(), |bytes| {
        for (byte, &cell) in bytes.iter_mut().zip(&plane.cells) {
            *byte = u8::from(cell != 0);
        }
        Ok(())
    })?;
    Ok(((plane.cells.len() / plane.width, plane.width), bytes))
}

/// An argument, as far as it is understood here.
#[derive(Clone, Copy)]
enum Argument {
    Missing,
    Whole(i128),
    Other,
}

impl FromPyObject<'_, '_> for Argument {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        Ok(if object.is_none() {
            Self::Missing
        } else if object.is_instance_of::<PyBool>() {
            Self::Other
        } else {
            object.extract().map_or(Self::Other, Self::Whole)
        })
    }
}

impl Argument {
    fn whole<T: TryFrom<i128>>(self) -> Option<T> {
        match self {
            Self::Whole(number) => number.try_into().ok(),
            _ => None,
        }
    }
}

enum Window {
    /// The box around the live cells.
    Whole,
    /// The size of this region, in the middle of that box.
    Centred(Region),
    Placed(Region),
}

impl Window {
    fn of([x, y, width, height]: [Argument; 4]) -> Option<Self> {
        use Argument::Missing;
        let at = |x, y| Region::new(x, y, width.whole()?, height.whole()?).ok();
        match [x, y, width, height] {
            [Missing, Missing, Missing, Missing] => Some(Self::Whole),
            [Missing, Missing, ..] => at(0, 0).map(Self::Centred),
            _ => at(x.whole()?, y.whole()?).map(Self::Placed),
        }
    }
}

/// The coordinates of a plane, which are one number or a sequence of them.
fn coordinates(slice: &Bound<PyAny>) -> Option<Vec<i32>> {
    let several = slice.extract::<Vec<Argument>>();
    let numbers = several
        .or_else(|_| slice.extract().map(|one| vec![one]))
        .ok()?;
    let coordinates: Vec<i32> = numbers
        .into_iter()
        .map(Argument::whole)
        .collect::<Option<_>>()?;
    (!coordinates.is_empty()).then_some(coordinates)
}

#[pyclass(frozen, module = "gridreel._native")]
pub struct KeptLife {
    pub life: Life,
    pub naming: Naming,
}

#[pymethods]
impl KeptLife {
    fn cells<'py>(
        &self,
        py: Python<'py>,
        step: Argument,
        window: [Argument; 4],
        slice: Option<Bound<PyAny>>,
    ) -> PyResult<Option<Cells<'py>>> {
        let (Some(step), Some(window)) = (step.whole(), Window::of(window)) else {
            return Ok(None);
        };
        let life = match slice.as_ref().map(coordinates) {
            Some(Some(coordinates)) => self.life.clone().slice(&coordinates),
            Some(None) => return Ok(None),
            None => self.life.clone(),
        };
        let plane = listening(py, &self.naming, |job| {
            let life = life.job(job);
            let region = match window {
                Window::Whole => None,
                Window::Placed(region) => Some(region),
                Window::Centred(size) => {
                    let (x, y) = life.picture(step)?.region().center();
                    Some(Region::around(x, y, size.width(), size.height())?)
                }
            };
            life.cells(step, region)
        })?;
        cells_of(py, &plane).map(Some)
    }
}

#[pyclass(frozen, module = "gridreel._native")]
pub struct KeptMaze {
    pub maze: Maze,
    pub naming: Naming,
}

#[pymethods]
impl KeptMaze {
    fn cells<'py>(&self, py: Python<'py>, window: [Argument; 4]) -> PyResult<Option<Cells<'py>>> {
        let Some(Window::Placed(region)) = Window::of(window) else {
            return Ok(None);
        };
        let plane = listening(py, &self.naming, |job| {
            self.maze.clone().job(job).cells(region)
        })?;
        cells_of(py, &plane).map(Some)
    }
}

/// What the job of [`listening`] has heard of Python's signals.
struct Listener {
    due: Instant,
    /// What a signal's handler raised, such as `KeyboardInterrupt`.
    raised: Option<PyErr>,
}

/// Does `work` on this thread, without the GIL. Its job runs Python's signal handlers now and then,
/// and is cancelled if one of them raises.
fn listening(
    py: Python,
    naming: &Naming,
    work: impl FnOnce(Job) -> gridreel::Result<Plane> + Send,
) -> PyResult<Plane> {
    let listener = Arc::new(Mutex::new(Listener {
        due: Instant::now() + LISTENING_INTERVAL,
        raised: None,
    }));
    let shared = Arc::clone(&listener);
    let job = Job::new();
    let job = job.clone().on_progress(move |_| {
        let mut listener = locked(&shared);
        if Instant::now() < listener.due {
            return;
        }
        if let Some(Err(raised)) = Python::try_attach(|py| py.check_signals()) {
            listener.raised = Some(raised);
            job.cancel();
        }
        listener.due = Instant::now() + LISTENING_INTERVAL;
    });
    let result = py.detach(|| work(job));
    let raised = locked(&listener).raised.take();
    match raised {
        Some(raised) => Err(raised),
        None => result.map_err(|error| naming.exception(&error)),
    }
}
