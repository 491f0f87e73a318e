//! Users' own frames.
