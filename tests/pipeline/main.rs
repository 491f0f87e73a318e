//! What every source shares: sizes, colours, timing, the camera, the encoders and the writing of
//! files.

#[path = "../common/mod.rs"]
mod common;
mod control_codes;
mod encoders;
mod files;
mod flights;
mod library;
mod requests;
mod shading;
mod sizes;
mod timing;
