//! The library's watch as a Python object.

use pyo3::prelude::*;
use pyo3::types::PyBytes;

/// Where the latest frame of a call is shown.
#[pyclass(frozen, module = "gridreel._native")]
pub struct Watch(pub gridreel::Watch);

#[pymethods]
impl Watch {
    #[staticmethod]
    fn in_terminal() -> Option<Self> {
        gridreel::Watch::in_terminal().map(Self)
    }

    #[staticmethod]
    fn as_pictures() -> Self {
        Self(gridreel::Watch::as_pictures())
    }

    fn take_picture<'py>(&self, py: Python<'py>) -> Option<Bound<'py, PyBytes>> {
        let picture = py.detach(|| self.0.take_picture())?;
        Some(PyBytes::new(py, &picture))
    }

    fn close(&self, py: Python) {
        py.detach(|| self.0.close());
    }
}
