//! Packs the commonest collections of Python's own objects, several times as fast as Python can.
//! Each function gives `None` for anything else, which the package then packs or refuses.

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyInt, PyList, PyString, PyTuple};

/// Places that are all tuples of two numbers, as floats.
#[pyfunction]
pub fn pack_pairs<'py>(places: &Bound<'py, PyAny>) -> PyResult<Option<Bound<'py, PyBytes>>> {
    let mut bytes = Vec::new();
    for place in places.try_iter()? {
        let place = place?;
        let Some(pair) = place.cast::<PyTuple>().ok().filter(|pair| pair.len() == 2) else {
            return Ok(None);
        };
        for coordinate in pair.iter_borrowed() {
            // A whole number would otherwise become a Python float first.
            let number = match coordinate.is_exact_instance_of::<PyInt>() {
                true => coordinate.extract().map(|whole: i64| whole as f64),
                false => coordinate.extract(),
            };
            let Ok(number) = number else { return Ok(None) };
            bytes.extend_from_slice(&f64::to_ne_bytes(number));
        }
    }
    Ok(Some(PyBytes::new(places.py(), &bytes)))
}

/// Rows that are all lists of single characters, as the code of each in four bytes.
#[pyfunction]
pub fn pack_characters<'py>(
    rows: Vec<Bound<'py, PyAny>>,
    py: Python<'py>,
) -> Option<Bound<'py, PyBytes>> {
    const RECENT: usize = 64;
    let mut codes = Vec::new();
    // Python has one object for each common character, so most cells are known by their address.
    // The rows keep their cells alive and no Python runs meanwhile, so no address is used again.
    let mut recent = [(0, [0; 4]); RECENT];
    for row in &rows {
        let row = row.cast::<PyList>().ok()?;
        for index in 0..row.len() {
            let address = address_of_item(row, index);
            let (known, code) = &mut recent[address / 16 % RECENT];
            if *known != address {
                let cell = row.get_item(index).ok()?;
                let character: char = cell.cast::<PyString>().ok()?.to_str().ok()?.parse().ok()?;
                *known = address;
                *code = u32::from(character).to_ne_bytes();
            }
            codes.push(*code);
        }
    }
    Some(PyBytes::new(py, codes.as_flattened()))
}

/// The safe way counts a reference to each item, which takes most of the time.
#[allow(unsafe_code)]
fn address_of_item(list: &Bound<PyList>, index: usize) -> usize {
    // SAFETY: `list` is a live list, Python checks the index, and the pointer is never followed.
    unsafe { pyo3::ffi::PyList_GetItem(list.as_ptr(), index as isize) as usize }
}
