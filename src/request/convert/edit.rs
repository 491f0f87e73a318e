//! An edit of one picture that has been read.

use super::area::Placed;
use super::flags::{CROP, POINT_RESIZE};
use super::geometry::{Resizer, Sides, enlarged, pixels_used};
use super::recolor::Recolor;
use super::script::Edit;
use crate::input::pictures::{Keep, check_size};
use crate::input::raster::{CLEAR, Raster};
use crate::model::{Color, Error, Job, Result, grouped, words};

/// Roughly what a tile costs beside its pixels, while all of a picture's are held.
const TILE_BYTES: u128 = 512;

/// A picture of `size`, whose raster may be smaller and wait for the renderer to enlarge it.
pub struct Image {
    pub raster: Raster,
    pub size: Sides,
}

impl Image {
    fn of(size: Sides, value: impl Fn(usize, usize) -> u32) -> Self {
        let values = (0..size.1)
            .flat_map(|y| (0..size.0).map(move |x| (x, y)))
            .map(|(x, y)| value(x, y));
        Self {
            raster: Raster::from_values(size.0, size.1, values),
            size,
        }
    }

    pub fn at_full_size(self) -> Raster {
        let Self { raster, size } = self;
        if raster.size() == size {
            return raster;
        }
        Raster::from_values(
            size.0,
            size.1,
            enlarged(raster.size(), size).map(|offset| raster.at(offset)),
        )
    }

    /// What `edit` makes of it, which is one picture unless it is cut into tiles.
    pub fn edited(self, edit: Edit, job: &Job) -> Result<Vec<Self>> {
        let size = self.size;
        Ok(match edit {
            Edit::Recolor(recolor) => vec![Self {
                raster: recolor.apply(self.raster, job),
                size,
            }],
            Edit::Resize(method, geometry) => {
                let to = geometry.apply(size);
                let keep = resizing(size, &[(method.unwrap_or(Resizer::Smooth), to)], job)?;
                check_size(keep.size(size), 4, job)?;
                let (whole, pick) = (self.at_full_size(), |picks: &Option<Vec<usize>>, at| {
                    picks.as_ref().map_or(at, |it| it[at])
                });
                let value = |x, y| whole.at(pick(&keep.rows, y) * size.0 + pick(&keep.columns, x));
                vec![Self {
                    size: to,
                    ..Self::of(keep.size(size), value)
                }]
            }
            Edit::Crop(area) => {
                let (cuts, (width, height)) = (area.cuts(size), size);
                let what = format!("cutting {} tiles", grouped(cuts.len()));
                job.afford(
                    cuts.len() as u128 * TILE_BYTES,
                    what,
                    [words!("give {} a place, as in 9x9+0+0", CROP)],
                )?;
                let outside = || {
                    Error::input(words!(
                        "the area of {} lies outside a picture of {width}x{height}",
                        CROP
                    ))
                };
                let whole = self.at_full_size();
                cuts.map(|cut| Ok(part_of(&whole, cut.ok_or_else(outside)?)))
                    .collect::<Result<_>>()?
            }
            Edit::Extend(area, background) => {
                let area = area.on(size);
                check_size(area.size, 8, job).map_err(|error| error.at("once extended"))?;
                let flatten = Recolor::Flatten(background.unwrap_or(Color::WHITE));
                part_of(&self.at_full_size(), area).edited(Edit::Recolor(flatten), job)?
            }
        })
    }
}

/// What lies past `whole` is transparent.
fn part_of(whole: &Raster, area: Placed) -> Image {
    let within =
        |place: i64, side: usize| usize::try_from(place).ok().filter(|&place| place < side);
    Image::of(area.size, |x, y| {
        let place = within(area.left + x as i64, whole.width)
            .zip(within(area.top + y as i64, whole.height));
        place.map_or(CLEAR, |(x, y)| whole.at(y * whole.width + x))
    })
}

/// The pixels to keep of a picture of `size` that goes through `steps`, if their sizes are within
/// the limits.
pub fn resizing(size: Sides, steps: &[(Resizer, Sides)], job: &Job) -> Result<Keep> {
    let mut from = size;
    for &(method, to) in steps {
        check_size(to, 1, job).map_err(|error| error.at("once resized"))?;
        if method.blends(std::mem::replace(&mut from, to), to) {
            job.note(
                words!("ImageMagick would blend pixels at this size").remedy(words!(
                    "gridreel takes the nearest, as {} does",
                    POINT_RESIZE
                )),
            );
        }
    }
    Ok(pixels_used(size, steps))
}
