//! Python's values as the values of options, and counts as Python's numbers.

use std::ffi::OsString;

use gridreel::{Count, Tally, Value};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes, PyFloat, PyInt, PyString, PyTuple};

/// The forms of `Typed` in `_values.py`.
pub struct Typed(pub Value);

impl FromPyObject<'_, '_> for Typed {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        value(&object).map(Self)
    }
}

fn value(object: &Bound<PyAny>) -> PyResult<Value> {
    Ok(if object.is_none() {
        Value::Default
    } else if object.is_instance_of::<PyBool>() {
        Value::Switch(object.extract()?)
    } else if object.is_instance_of::<PyInt>() {
        // A number that does not fit is past every limit, and the library says which.
        match object.extract() {
            Ok(number) => Value::Whole(number),
            Err(_) => Value::Text(object.str()?.extract()?),
        }
    } else if object.is_instance_of::<PyFloat>() {
        Value::Number(object.extract()?)
    } else if object.is_instance_of::<PyString>() {
        // Only a file's name may be other than Unicode.
        match object.extract::<OsString>()?.into_string() {
            Ok(text) => Value::Text(text),
            Err(name) => Value::Path(name.into()),
        }
    } else {
        let items = object.try_iter()?.map(|item| value(&item?));
        Value::List(items.collect::<PyResult<_>>()?)
    })
}

/// The step, the width, the height and the count.
pub type Row = Py<PyTuple>;

pub fn row(py: Python, tally: &Tally) -> PyResult<Row> {
    let int = |count: &Count| {
        let digits = PyBytes::new(py, &count.to_le_bytes());
        py.get_type::<PyInt>()
            .call_method1("from_bytes", (digits, "little"))
    };
    let row = (
        tally.step,
        int(&tally.width)?,
        int(&tally.height)?,
        int(&tally.lit)?,
    );
    Ok(row.into_pyobject(py)?.unbind())
}
