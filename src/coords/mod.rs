//! Fractal coordinates.
