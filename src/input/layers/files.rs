//! Reads dots, lines and arrows from files, and lays them over frames that have been read.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::matching::{FileContents, Matches};
use super::{GivenLayer, Layers, Vectors, check_layers};
use crate::input::Input;
use crate::input::arrays::{WholeArray, is_array, shape_fault};
use crate::input::files::read_whole;
use crate::input::numbers::NamedColumns;
use crate::input::plain::PlainCells;
use crate::input::reel::Recorded;
use crate::model::{Color, Error, Job, OwnSteps, Place, Result};
use crate::settings::{ARROWS, DOTS, LINES};

/// The files that layers come from.
pub struct LayerFiles<'a> {
    pub dots: &'a [(Color, PathBuf)],
    pub lines: &'a [(Color, PathBuf)],
    pub arrows: Option<&'a Path>,
}

impl LayerFiles<'_> {
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        let colored = self.dots.iter().chain(self.lines);
        colored.map(|(_, path)| path.as_path()).chain(self.arrows)
    }

    /// `reel` under these layers. `input` is what it was read with.
    pub fn over(&self, reel: Recorded, input: &Input, job: &Job) -> Result<Recorded> {
        if self.paths().next().is_none() {
            return Ok(reel);
        }
        let reader = LayerReader {
            reel: &reel,
            input,
            job,
        };
        // Dots lie on top, since they are the easiest to hide.
        let mut files = Vec::new();
        if let Some(path) = self.arrows {
            files.push(reader.arrows(path).map_err(|error| error.at(ARROWS))?);
        }
        for (color, path) in self.lines {
            let lines = reader.places(path, |places| GivenLayer::Line(*color, places));
            files.push(lines.map_err(|error| error.at(LINES))?);
        }
        for (color, path) in self.dots {
            let dots = reader.places(path, |places| GivenLayer::Dots(*color, places));
            files.push(dots.map_err(|error| error.at(DOTS))?);
        }

        let mut layers = Layers::new(job);
        for index in 0..reel.plan.frames {
            job.check()?;
            let placement = reel.stored.placement(index, reel.plan.canvas)?;
            let mut given = Vec::new();
            for file in &files {
                given.extend(file(index)?);
            }
            let at_frame = |error: Error| error.at(format_args!("frame {index}")).at(ARROWS);
            check_layers(&given, Some(placement.size)).map_err(at_frame)?;
            let size = placement.locate.is_none().then_some(placement.size);
            layers.push(index, index.checked_sub(1), given, size)?;
        }
        layers.over(reel, input.options.trails.unwrap_or(0), job)
    }
}

/// Gives a file's layer for any frame, if it has one.
type LayerFile<'a> = Box<dyn Fn(usize) -> Result<Option<GivenLayer>> + 'a>;

struct LayerReader<'a> {
    reel: &'a Recorded,
    input: &'a Input,
    job: &'a Job,
}

impl LayerReader<'_> {
    /// Reads places in any of the forms that frames of places have.
    fn places<'f>(
        &self,
        path: &Path,
        layer_of: impl Fn(Vec<Place>) -> GivenLayer + 'f,
    ) -> Result<LayerFile<'f>> {
        let mut input = Input::new().points(true);
        input.options.encoding = self.input.options.encoding;
        input.options.is_plain = true;
        let lists = input.read_files(&input.find(&[path.into()], self.job)?, self.job)?;
        let matches = self.matches(lists.plan.frames, lists.plan.steps.as_deref());
        let matches = matches.map_err(|error| error.at(path.display()))?;
        let name = path.display().to_string();
        Ok(Box::new(move |frame| {
            let Some(index) = matches[frame] else {
                return Ok(None);
            };
            match lists.stored.plain_cells(index)? {
                PlainCells::Places(list) if list.height == 0 || (2..=3).contains(&list.width) => {
                    Ok(Some(layer_of(
                        list.rows().map(|row| [row[0], row[1]]).collect(),
                    )))
                }
                _ => Err(Error::input(format!(
                    "{name}: frame {frame} is not rows of x and y"
                ))),
            }
        }))
    }

    /// For a file of so many `layers`, with any `steps` that they came with.
    fn matches(&self, layers: usize, steps: Option<&OwnSteps>) -> Result<Matches> {
        let plan = &self.reel.plan;
        let is_reached = |last| last < plan.frames as u128;
        let is_cut_short = self
            .input
            .last_step
            .is_some_and(|last| is_reached(last as u128));
        FileContents { layers, steps }.matches(plan, is_cut_short)
    }

    fn arrows(&self, path: &Path) -> Result<LayerFile<'static>> {
        // The numbers take several times the room of the file.
        let (name, bytes) = read_whole(path, self.job.max_memory / 8, self.job)?;
        let read = || {
            let file = if is_array(&bytes) {
                self.fields_in(&bytes)?
            } else {
                let encoding = self.input.options.encoding.unwrap_or_default();
                placed_vectors(&NamedColumns::parse(&encoding.decode(&bytes))?)?
            };
            let matches = self.matches(file.layers.len(), file.steps.as_ref())?;
            Ok((matches, file.layers))
        };
        let (matches, layers) = read().map_err(|error: Error| error.at(name))?;
        let layer_of = move |index: usize| GivenLayer::Arrows(layers[index].clone());
        Ok(Box::new(move |frame| Ok(matches[frame].map(&layer_of))))
    }

    /// Fields of vectors, from an archive's `u` and `v` or from one array that has an axis of 2.
    fn fields_in(&self, bytes: &[u8]) -> Result<ArrowFile> {
        let [across, down] = match WholeArray::pair_in(bytes, ["u", "v"], self.job)? {
            Some(pair) => pair,
            None => self.halves(&WholeArray::read(bytes, self.job)?)?,
        };
        let ([_, height, width] | [height, width]) = across.shape[..] else {
            return Err(shape_fault(
                &across.shape,
                "is neither a grid nor a stack of them",
            ));
        };
        if across.shape != down.shape || across.numbers.is_empty() {
            return Err(shape_fault(
                &down.shape,
                "must have cells, and the same for u as for v",
            ));
        }
        let cells = (width * height) as usize;
        let field = |(across, down): (&[f64], &[f64])| Vectors::Field {
            width: width as usize,
            vectors: across.iter().zip(down).map(|(&x, &y)| [x, y]).collect(),
        };
        let frames = across.numbers.chunks(cells).zip(down.numbers.chunks(cells));
        Ok(ArrowFile {
            layers: frames.map(field).collect(),
            steps: None,
        })
    }

    /// Splits `array` along its axis of 2, which comes after its rows and columns or before them.
    fn halves(&self, array: &WholeArray) -> Result<[WholeArray; 2]> {
        let (width, height) = self.reel.stored.placement(0, self.reel.plan.canvas)?.size;
        let shape = &array.shape;
        let axes = || (0..shape.len()).rev().filter(|&axis| shape[axis] == 2);
        let leaves_frames = |&axis: &usize| {
            let mut rest = shape.clone();
            rest.remove(axis);
            rest.ends_with(&[height as u64, width as u64])
        };
        match axes().find(leaves_frames).or(axes().next()) {
            Some(axis) if shape.len() > 2 => Ok([0, 1].map(|index| array.slice(axis, index))),
            _ => Err(shape_fault(
                shape,
                "has no axis of 2 for u and v beside its rows and columns",
            )),
        }
    }
}

/// A file's layers of arrows, with any steps that it gives them.
struct ArrowFile {
    layers: Vec<Vectors>,
    steps: Option<OwnSteps>,
}

/// The rows of `table` as x, y, u and v. A column of steps or an empty line ends a frame.
fn placed_vectors(table: &NamedColumns) -> Result<ArrowFile> {
    let named = ["x", "y", "u", "v"].map(|name| table.column(name));
    let columns = match named {
        [Some(x), Some(y), Some(u), Some(v)] => [x, y, u, v],
        _ if table.width == 4 && table.step_column().is_none() => [0, 1, 2, 3],
        _ => {
            let remedy = "give the columns x, y, u and v, and name them if there are others";
            return Err(Error::input("this table is no list of arrows").remedy(remedy));
        }
    };
    let step_column = table.step_column();
    let mut frames: BTreeMap<u64, Vec<[f64; 4]>> = BTreeMap::new();
    for (index, row) in table.rows().enumerate() {
        let step = step_column.map(|column| row[column] + 0.0);
        let order = match step {
            // The bits of floats from 0 on are in the order of their sizes.
            Some(step) if step >= 0.0 => step.to_bits(),
            Some(_) => return Err(Error::input(format!("row {index} has no step from 0 on"))),
            None => table.breaks.partition_point(|&first| first <= index) as u64,
        };
        let rows = frames.entry(order).or_default();
        rows.push(columns.map(|column| row[column]));
    }
    let steps = step_column.map(|column| OwnSteps {
        name: table.names[column].clone(),
        numbers: frames.keys().map(|&bits| f64::from_bits(bits)).collect(),
    });
    let layers = frames.into_values().map(Vectors::Placed).collect();
    Ok(ArrowFile { layers, steps })
}
