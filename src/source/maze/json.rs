//! Writes a puzzle as JSON, for games: its walls, gates, solution and measures of difficulty.
//!
//! Cells are counted from the region's top left. That place itself may be too far out for JSON's
//! numbers, so it is written as strings.

use std::io::Write;

use serde_json::{Value, json};

use super::gates::Gate;
use super::plane::{Cell, Side};
use super::seal::Sealed;
use super::solved::Solved;
use crate::model::{Data, Result, Window};

const VERSION: u8 = 1;
/// In the order of their bits.
const SIDES: [(Side, &str); 4] = [
    (Side::North, "north"),
    (Side::East, "east"),
    (Side::South, "south"),
    (Side::West, "west"),
];

impl Solved {
    /// A bit for each side that is shut, or `None` outside the shape.
    fn walls(&self, cell: Cell) -> Option<u8> {
        let Sealed { links, gates, .. } = &*self.sealed;
        let is_shut = |side: Side| {
            !links.is_open(cell, side)
                && !gates.contains(&Gate {
                    cell,
                    side: Some(side),
                })
        };
        self.sealed.holds(cell).then(|| {
            (0..)
                .zip(SIDES)
                .map(|(bit, (side, _))| u8::from(is_shut(side)) << bit)
                .sum()
        })
    }
}

impl Data for Solved {
    /// A row at a time, since the whole may be large.
    fn write(&self, out: &mut dyn Write) -> Result<()> {
        let Window {
            x,
            y,
            width,
            height,
        } = self.sealed.links.window;
        let gate = |Gate { cell, side }: Gate| {
            let side = SIDES
                .iter()
                .find(|(it, _)| Some(*it) == side)
                .map(|(_, name)| name);
            json!({ "cell": [(cell.0 - x) as u64, (cell.1 - y) as u64], "side": side })
        };
        let [entrance, exit] = self.sealed.gates.map(gate);
        let region = json!({
            "x": x.to_string(),
            "y": y.to_string(),
            "width": width,
            "height": height,
        });
        let measures = self.measures();
        let measures = json!({
            "length": measures.length,
            "decisions": measures.decisions,
            "deepest_decoy": measures.deepest_decoy,
            "score": measures.score,
        });
        writeln!(out, "{{")?;
        for (name, value) in [
            ("version", json!(VERSION)),
            ("seed", json!(self.seed)),
            ("region", region),
            ("gates", json!({ "entrance": entrance, "exit": exit })),
            ("measures", measures),
        ] {
            writeln!(out, "  \"{name}\": {value},")?;
        }
        write!(out, "  \"walls\": [")?;
        for row in y..y + height as i128 {
            let walls: Value = (x..x + width as i128)
                .map(|column| self.walls((column, row)))
                .collect();
            write!(out, "{}\n    {walls}", if row == y { "" } else { "," })?;
        }
        write!(out, "\n  ],\n  \"solution\": [")?;
        for (step, &cell) in self.way.iter().enumerate() {
            let separator = if step == 0 { "" } else { "," };
            let (column, row) = (cell as usize % width, cell as usize / width);
            write!(out, "{separator}[{column},{row}]")?;
        }
        Ok(writeln!(out, "]\n}}")?)
    }
}
