//! The name of every option, for the messages that mention it.
//!
//! Each layer declares its own options. A message may advise an option of any layer, as the
//! renderer's "choose a smaller region" does, so their names are gathered here.

pub use crate::export::options::*;
pub use crate::input::builder::*;
pub use crate::input::capture::*;
pub use crate::input::options::*;
pub use crate::model::options::COMMAND;
pub use crate::model::options::running::*;
pub use crate::render::appearance::figure::*;
pub use crate::render::appearance::options::*;
pub use crate::render::art::style::*;
pub use crate::render::timing::*;
pub use crate::request::options::*;
pub use crate::source::life::options::*;
pub use crate::source::maze::options::*;
