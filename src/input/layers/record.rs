//! Layers as the user gave them, and the form in which they are spooled: a run of floats.

use crate::input::raster::color_of;
use crate::input::reel::Placement;
use crate::model::{Arrow, Color, Place, is_placed};

/// One layer, in the coordinates of its own frame.
#[derive(Clone)]
pub enum GivenLayer {
    Dots(Color, Vec<Place>),
    Line(Color, Vec<Place>),
    Arrows(Vectors),
}

#[derive(Clone)]
pub enum Vectors {
    /// One for each cell, row after row.
    Field {
        width: usize,
        vectors: Vec<[f64; 2]>,
    },
    /// Each is a place and then a vector.
    Placed(Vec<[f64; 4]>),
}

impl Vectors {
    /// Those that can be drawn. One that has a NaN cannot.
    pub fn arrows(&self) -> impl Iterator<Item = Arrow> {
        let (width, field, placed) = match self {
            Self::Field { width, vectors } => (*width, &vectors[..], &[][..]),
            Self::Placed(rows) => (1, &[][..], &rows[..]),
        };
        let in_cells = field.chunks(width.max(1)).enumerate().flat_map(|(y, row)| {
            row.iter().enumerate().map(move |(x, &vector)| Arrow {
                at: [x as f64, y as f64],
                vector,
            })
        });
        let at_places = placed.iter().map(|&[x, y, across, down]| Arrow {
            at: [x, y],
            vector: [across, down],
        });
        let is_drawn = |arrow: &Arrow| is_placed(&arrow.at) && arrow.magnitude().is_finite();
        in_cells.chain(at_places).filter(is_drawn)
    }
}

/// The arrows of `vectors`, in the canvas's coordinates.
pub fn place_arrows(vectors: &Vectors, placement: &Placement) -> Vec<Arrow> {
    let moved = |arrow: Arrow| Arrow {
        at: match vectors {
            Vectors::Field { .. } => placement.of_cell(arrow.at),
            Vectors::Placed(_) => placement.of_place(arrow.at),
        },
        ..arrow
    };
    vectors.arrows().map(moved).collect()
}

/// All the layers of one frame.
#[derive(Default)]
pub struct FrameLayers {
    /// The frame before it in its run.
    pub previous: Option<usize>,
    pub layers: Vec<GivenLayer>,
}

const DOTS: u8 = 0;
const LINE: u8 = 1;
const FIELD: u8 = 2;
const PLACED: u8 = 3;

impl FrameLayers {
    /// The previous frame, or NaN. Then for each layer its kind, its colour or its width, the count
    /// of its numbers, and those.
    pub fn to_bytes(&self) -> Vec<u8> {
        let bits = |color: &Color| f64::from(u32::from_le_bytes(color.to_rgba()));
        let previous = self.previous.map_or(f64::NAN, |index| index as f64);
        let mut bytes = previous.to_ne_bytes().to_vec();
        for layer in &self.layers {
            let (kind, detail, numbers) = match layer {
                GivenLayer::Dots(color, places) => (DOTS, bits(color), places.as_flattened()),
                GivenLayer::Line(color, places) => (LINE, bits(color), places.as_flattened()),
                GivenLayer::Arrows(Vectors::Placed(rows)) => (PLACED, 0.0, rows.as_flattened()),
                GivenLayer::Arrows(Vectors::Field { width, vectors }) => {
                    (FIELD, *width as f64, vectors.as_flattened())
                }
            };
            let header = [kind.into(), detail, numbers.len() as f64];
            bytes.extend_from_slice(bytemuck::cast_slice(&header));
            bytes.extend_from_slice(bytemuck::cast_slice(numbers));
        }
        bytes
    }

    /// No bytes at all are a frame with no layers.
    pub fn from_bytes(bytes: &[u8]) -> Self {
        let floats = bytes.as_chunks().0.iter().copied().map(f64::from_ne_bytes);
        let floats: Vec<f64> = floats.collect();
        let Some((previous, mut rest)) = floats.split_first() else {
            return Self::default();
        };
        let mut layers = Vec::new();
        while let [kind, detail, count, ref after @ ..] = *rest {
            let numbers;
            (numbers, rest) = after.split_at(count as usize);
            let color = color_of(detail as u32);
            let pairs = || numbers.as_chunks().0.to_vec();
            layers.push(match kind as u8 {
                DOTS => GivenLayer::Dots(color, pairs()),
                LINE => GivenLayer::Line(color, pairs()),
                PLACED => GivenLayer::Arrows(Vectors::Placed(numbers.as_chunks().0.to_vec())),
                _ => GivenLayer::Arrows(Vectors::Field {
                    width: detail as usize,
                    vectors: pairs(),
                }),
            });
        }
        Self {
            previous: (!previous.is_nan()).then_some(*previous as usize),
            layers,
        }
    }
}
