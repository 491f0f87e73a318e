//! How a pattern repeats, and that in words.

use std::fmt::{self, Display};

use num_integer::Integer;

use crate::model::grouped;

#[derive(Debug, Clone, Copy)]
pub struct Cycle {
    /// A step at which it has begun.
    pub step: u128,
    pub period: u128,
    pub shift: [i128; 2],
    /// The cells that a gun adds in each period.
    pub growth: u64,
}

impl Display for Cycle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (
            &Self {
                step,
                period,
                shift: [dx, dy],
                growth,
            },
            shown,
        ) = (self, grouped(self.period));
        if growth > 0 {
            let plural = if growth == 1 { "" } else { "s" };
            write!(
                f,
                "a gun of period {shown}, which adds {} cell{plural} each time",
                grouped(growth)
            )?;
        } else if [dx, dy] != [0, 0] {
            let ways = [(dx, ["left", "right"]), (dy, ["up", "down"])]
                .into_iter()
                .filter(|&(cells, _)| cells != 0);
            let ways: Vec<_> = ways
                .map(|(cells, ways)| format!("{} {}", cells.abs(), ways[usize::from(cells > 0)]))
                .collect();
            let cells = dx.unsigned_abs().max(dy.unsigned_abs());
            let [above, below] =
                [cells, period].map(|it| Some(it / cells.gcd(&period)).filter(|&it| it > 1));
            let speed = above.map_or("c".into(), |it| format!("{it}c"))
                + &below.map_or(String::new(), |it| format!("/{it}"));
            write!(
                f,
                "a spaceship of period {shown}, which moves {} each time, at {speed}",
                ways.join(" and ")
            )?;
        } else if period == 1 {
            f.write_str("a still life")?;
        } else {
            write!(f, "an oscillator of period {shown}")?;
        }
        if step > 0 {
            write!(f, ", by step {}", grouped(step))
        } else {
            Ok(())
        }
    }
}
