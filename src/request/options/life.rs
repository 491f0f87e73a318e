//! The options of Life.

use std::path::PathBuf;

use crate::model::options::{
    Dashes, Declaration, Form, Need, Role, Setting, Value, forms, options,
};
use crate::model::{Encoding, Palette, Result};
use crate::source::life::{Life, LifeView};

pub const SLICES_VIEW: Setting = VIEW.set_to("slices", "LifeView::Slices");
pub const DENSITY_VIEW: Setting = VIEW.set_to("density", "LifeView::Density");
pub const VOXELS_VIEW: Setting = VIEW.set_to("voxels", "LifeView::Voxels");

const SLICE_FORM: Form<Vec<i32>> =
    Form::new("Coordinates", "Z,W,...", read_slice, write_slice).dashes(Dashes::Always);

const CHOOSING: Declaration = Declaration {
    role: Role::World,
    ..Declaration::USUAL
};
const DRAWING: Declaration = Declaration {
    need: Need::Cells,
    ..Declaration::USUAL
};

options! {
    #[derive(Debug, Clone)]
    pub struct LifeRequest {
        /// A pattern's file or built-in name.
        /// A file holds # and ., RLE, macrocell, plaintext or Life 1.0x; RLE or an apgcode may also
        /// be typed here, and - is standard input
        pattern: Option<PathBuf> = PATTERN {
            name: "pattern",
            form: forms::FILE.shown_as("PATTERN"),
            is_operand: true,
            built_in: || Life::builtin_names().collect(),
            usually: Some("cubes"),
            ..CHOOSING
        }
        /// The encoding of the pattern's file, such as windows-1252 or utf-16le
        encoding: Option<Encoding> = PATTERN_ENCODING {
            name: "encoding",
            form: forms::CHARSET,
            usually: Some("UTF-8, or UTF-16 by its BOM"),
            rust: Some("its Encoding"),
            ..CHOOSING
        }
        /// Dimensions, from 2 to 100
        dims: Option<usize> = DIMS {
            name: "dims",
            form: forms::COUNT.shown_as("D"),
            usually: Some("3 for a grid of # and ., 2 for a Life pattern file"),
            rust: Some("Life::dims"),
            ..CHOOSING
        }
        /// The rule, such as B36/S23,
        /// B2-a/S12, 345/2/4, WireWorld, B5..7/S6,12 or B3/S23:T30,20
        rule: Option<String> = RULE {
            name: "rule",
            form: forms::WORD.shown_as("RULE"),
            usually: Some("the file's, or B3/S23"),
            rust: Some("Life::rule"),
            ..CHOOSING
        }
        /// Draw slices, density or voxels:
        /// planes side by side, live cells over each x,y, or cubes
        view: Option<LifeView> = VIEW {
            name: "view",
            form: forms::choice::<LifeView>("VIEW", LifeView::NAMES),
            usually: Some("slices up to 4 dimensions, density above"),
            rust: Some("Life::view"),
            ..DRAWING
        }
        /// Draw only the plane at these coordinates after x and y
        slice: Option<Vec<i32>> = SLICE {
            name: "slice",
            form: SLICE_FORM,
            rust: Some("Life::slice"),
            ..DRAWING
        }
        /// Keep a moving pattern centred
        follow: bool = FOLLOW {
            name: "follow",
            form: forms::SWITCH,
            rust: Some("Life::follow"),
            ..DRAWING
        }
        /// Find the period, and draw one seamless loop.
        /// It finds that of an oscillator, a spaceship or a gun, by step N or 10,000
        period: bool = PERIOD {
            name: "period",
            form: forms::SWITCH,
            rust: Some("Life::period"),
            ..Declaration::USUAL
        }
        /// Colour cells by age, and fade those that die
        trails: bool = TRAILS {
            name: "trails",
            form: forms::SWITCH,
            rust: Some("Life::trails"),
            ..DRAWING
        }
        /// The gradient for density, voxels, trails and states:
        /// a name, or colours of your own
        palette: Option<Palette> = LIFE_PALETTE {
            name: "palette",
            form: forms::PALETTE,
            built_in: || Palette::names().collect(),
            need: Need::Pixels,
            rust: Some("Life::palette"),
            ..Declaration::USUAL
        }
        /// The last step
        last_step: Option<u128> = LAST_GENERATION {
            name: "steps",
            form: forms::STEP,
            usually: Some("100 in 2 dimensions, otherwise 6"),
            rust: Some("the last step"),
            short: Some('n'),
            alias: Some("iterations"),
            ..Declaration::USUAL
        }
    }
}

fn read_slice(value: &Value) -> Result<Vec<i32>> {
    let coordinates: Vec<Value> = match value {
        Value::Text(text) => text.replace('−', "-").split(',').map(Value::from).collect(),
        Value::List(coordinates) if !coordinates.is_empty() => coordinates.clone(),
        _ => vec![value.clone()],
    };
    let malformed = || {
        value
            .is_not("a plane")
            .remedy("write whole numbers, as in -1,0")
    };
    coordinates
        .iter()
        .map(|coordinate| coordinate.whole()?.ok_or_else(malformed))
        .collect()
}

#[expect(clippy::ptr_arg, reason = "a form writes the very type that it reads")]
fn write_slice(slice: &Vec<i32>) -> Option<String> {
    let coordinates: Vec<String> = slice.iter().map(i32::to_string).collect();
    Some(coordinates.join(","))
}
