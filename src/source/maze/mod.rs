//! Infinite mazes.
