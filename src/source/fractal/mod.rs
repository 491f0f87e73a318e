//! The substitution fractal.
