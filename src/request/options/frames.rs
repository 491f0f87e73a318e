//! The options of users' own frames, besides those of the [`Input`] that reads them.

use std::path::PathBuf;

use crate::input::Input;
use crate::model::options::{Dashes, Declaration, Form, Need, Role, forms, options};

const FOLLOW_FORM: Form<String> =
    Form::new("Characters", "CHARS", forms::characters, forms::displayed).dashes(Dashes::Always);

options! {
    #[derive(Debug, Clone)]
    pub struct FramesRequest {
        /// Text, tables, arrays, casts or pictures,
        /// a folder, a quoted glob, @FILE for a list of names, or -
        inputs: Vec<PathBuf> = INPUTS {
            name: "inputs",
            form: forms::FILE.shown_as("INPUT"),
            is_operand: true,
            usually: Some("standard input"),
            role: Role::Files,
            ..Declaration::USUAL
        }
        /// The last frame to read, counting from 0
        last_step: Option<u128> = LAST_FRAME {
            name: "steps",
            form: forms::STEP,
            rust: Some("Input::last_step"),
            short: Some('n'),
            alias: Some("iterations"),
            ..Declaration::USUAL
        }
        /// Keep the cells of these characters in view, gliding a --region WxH over the frames
        follow: Option<String> = FOLLOW_CELLS {
            name: "follow",
            form: FOLLOW_FORM,
            need: Need::Cells,
            rust: Some("Animation::follow"),
            ..Declaration::USUAL
        }
    }
    beside {
        pub input: Input,
    }
}
