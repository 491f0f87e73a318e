//! Scatters discs over the plane, and draws each with the square that the index keeps it under.
//! Those that a query of the blue box finds are filled in.
//!
//! `cargo run --example spatial_index -- output/spatial-index.png`

use gridreel::coords::{SpatialIndex, System};
use gridreel::{Color, Palette, Picture, Region, Result};
use image::{Rgba, RgbaImage};

fn main() -> Result<()> {
    let path = std::env::args()
        .nth(1)
        .unwrap_or_else(|| "output/spatial-index.png".into());
    let view: Region = "1024x512-341-341".parse()?;
    let wanted: Region = "300x190-60-200".parse()?;

    let mut random = fastrand::Rng::with_seed(11);
    let mut index = SpatialIndex::new();
    for _ in 0..110 {
        let radius = 3 + (random.f64().powi(4) * 30.0) as i128;
        let (x, y) = (
            view.x() + random.i128(0..1024 - 2 * radius),
            view.y() + random.i128(0..512 - 2 * radius),
        );
        index.insert(
            Region::new(x, y, 2 * radius as u128, 2 * radius as u128)?,
            radius,
        );
    }

    let mut canvas = Canvas {
        view,
        image: RgbaImage::from_pixel(1024, 512, Rgba([255; 4])),
    };
    let palette: Palette = "orange,crimson,purple,teal".parse()?;
    let color_at = |level: i32| palette.at(f64::from(level - 4) / 5.0);
    let mut shapes: Vec<_> = index.query(view).collect();
    shapes.sort_by_key(|shape| -shape.key.square().level);
    for shape in &shapes {
        let square = shape.key.square();
        canvas.outline(
            System::ALTERNATING.region(square)?,
            1,
            color_at(square.level),
        );
        canvas.ring(shape.region, *shape.value, 2, color_at(square.level));
    }
    for found in index.query(wanted) {
        canvas.ring(
            found.region,
            *found.value,
            *found.value,
            color_at(found.key.square().level),
        );
    }
    canvas.outline(wanted, 3, "royalblue".parse()?);

    println!(
        "the query finds {} of {} discs",
        index.query(wanted).count(),
        index.len()
    );
    Picture::from_image(canvas.image)?.save(path)?;
    Ok(())
}

/// One pixel for each cell of a view.
struct Canvas {
    view: Region,
    image: RgbaImage,
}

impl Canvas {
    fn outline(&mut self, region: Region, thickness: i128, color: Color) {
        let (width, height) = (region.width() as i128, region.height() as i128);
        self.paint(region, color, |x, y| {
            x.min(y).min(width - 1 - x).min(height - 1 - y) < thickness
        });
    }

    fn ring(&mut self, region: Region, radius: i128, thickness: i128, color: Color) {
        let squares = (2 * (radius - thickness)).pow(2)..(2 * radius).pow(2);
        self.paint(region, color, |x, y| {
            squares.contains(&((2 * (x - radius) + 1).pow(2) + (2 * (y - radius) + 1).pow(2)))
        });
    }

    /// Colours the cells of `region` that `is_inked` picks by their place in it.
    fn paint(&mut self, region: Region, color: Color, is_inked: impl Fn(i128, i128) -> bool) {
        let Some(seen) = region.intersection(self.view) else {
            return;
        };
        for y in (seen.y()..).take(seen.height() as usize) {
            for x in (seen.x()..)
                .take(seen.width() as usize)
                .filter(|x| is_inked(x - region.x(), y - region.y()))
            {
                self.image.put_pixel(
                    (x - self.view.x()) as u32,
                    (y - self.view.y()) as u32,
                    Rgba(color.to_rgba()),
                );
            }
        }
    }
}
