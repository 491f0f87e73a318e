//! The memory of a NumPy array, which the library reads in place.
//!
//! Python's stable interface has no buffers before 3.11, so this goes by NumPy's array interface.
//! A copy would take longer than all the rest of drawing a large array.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

/// The bytes of an array that lies in C's order.
pub struct ArrayMemory {
    /// While this refers to it, NumPy neither frees the memory nor moves it.
    _array: Py<PyAny>,
    address: usize,
    length: usize,
}

impl FromPyObject<'_, '_> for ArrayMemory {
    type Error = PyErr;

    fn extract(array: Borrowed<PyAny>) -> PyResult<Self> {
        let interface = array.getattr("__array_interface__")?;
        let (address, _is_read_only): (usize, bool) = interface.get_item("data")?.extract()?;
        // An array has no strides there if it is in C's order.
        if address == 0 || !interface.get_item("strides")?.is_none() {
            return Err(PyTypeError::new_err("the array is not in C's order"));
        }
        Ok(Self {
            address,
            length: array.getattr("nbytes")?.extract()?,
            _array: array.to_owned().unbind(),
        })
    }
}

impl AsRef<[u8]> for ArrayMemory {
    #[allow(unsafe_code)]
    fn as_ref(&self) -> &[u8] {
        // SAFETY: The package passes only what its `is_plain_array` accepts, which is NumPy's own
        // type. So there are `length` bytes at `address` for as long as `_array` lives. It does so
        // only within a call whose frames are all such arrays, which runs none of the user's code.
        // So nothing writes to them unless the user's other threads race with that call.
        unsafe { std::slice::from_raw_parts(self.address as *const u8, self.length) }
    }
}
