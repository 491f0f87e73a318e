//! The explorer's server, over real connections. scripts/browser tests the page.

#![cfg(feature = "explore")]

mod agreement;
#[path = "../common/mod.rs"]
mod common;
mod posters;
mod refusals;
mod server;
mod tiles;
