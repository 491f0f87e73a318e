//! The options of users' own frames, besides those of the [`Input`] that reads them.

use std::fmt::Display;
use std::path::PathBuf;

use crate::input::Input;
use crate::model::options::{Dashes, Declaration, Form, Need, Role, Value, forms, options};
use crate::model::{Color, Result};
use crate::render::appearance::figure::FIGURES;

const FOLLOW_FORM: Form<String> =
    Form::new("Characters", "CHARS", forms::characters, forms::displayed).dashes(Dashes::Always);
const RUN_FORM: Form<(String, PathBuf)> =
    Form::new("Runs", "LABEL=FILE", read_run, write_pair).dashes(Dashes::Always);
const LAYER_FORM: Form<(Color, PathBuf)> =
    Form::new("Layers", "COLOR=FILE", read_layer, write_pair);

const FROM_FILES: Declaration = Declaration {
    role: Role::Files,
    ..FIGURES
};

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
        /// Play a run under its label, beside the others and on one scale with them
        compared: Vec<(String, PathBuf)> = COMPARE {
            name: "compare",
            form: RUN_FORM,
            need: Need::Nothing,
            rust: Some("Frame::panel"),
            ..FROM_FILES
        }
        /// Dots at the places in a file, which has the forms of --points
        dots: Vec<(Color, PathBuf)> = DOTS {
            name: "dots",
            form: LAYER_FORM,
            rust: Some("Frame::dots"),
            ..FROM_FILES
        }
        /// A line through the places in a file
        lines: Vec<(Color, PathBuf)> = LINES {
            name: "lines",
            form: LAYER_FORM,
            rust: Some("Frame::line"),
            ..FROM_FILES
        }
        /// Arrows from a vector for each cell, or from rows of x,y,u,v.
        /// An .npz holds u and v, and an .npy has an axis of 2
        arrows: Option<PathBuf> = ARROWS {
            name: "arrows",
            form: forms::FILE,
            rust: Some("Frame::arrows"),
            ..FROM_FILES
        }
    }
    beside {
        pub input: Input,
    }
}

/// A label is likelier than a file's name to have an equals sign, as `T = 1.8` does. A file with no
/// label is labelled with its name.
fn read_run(value: &Value) -> Result<(String, PathBuf)> {
    if let Value::List(pair) = value
        && let [label, file] = &pair[..]
    {
        return Ok((label.text()?.into(), forms::path(file)?));
    }
    let text = value.text()?;
    let (label, file) = text.rsplit_once('=').unwrap_or((&text, &text));
    Ok((label.into(), forms::path(&file.into())?))
}

fn read_layer(value: &Value) -> Result<(Color, PathBuf)> {
    if let Value::List(pair) = value
        && let [color, file] = &pair[..]
    {
        return Ok((forms::color(color)?, forms::path(file)?));
    }
    let text = value.text()?;
    let Some((color, file)) = text.split_once('=') else {
        return Err(value.is_not("a colour and a file, as in red=wolves.csv"));
    };
    Ok((color.parse()?, forms::path(&file.into())?))
}

fn write_pair((first, file): &(impl Display, PathBuf)) -> Option<String> {
    Some(format!("{first}={}", file.display()))
}
