//! Writes styled cells to a PDF. Each different drawing is defined once as a form, and each sprite
//! as an image, and the cells refer to those.

use pdf_writer::{Content, Filter, Name, Ref};

use super::file::{Deflated, File};
use super::font::Fonts;
use super::image::Image;
use super::paint;
use crate::model::{Color, Result};
use crate::render::{ColorTable, Layer, Stamped, Stamps};

/// Objects with the names that resources give them.
type Named = Vec<(String, Ref)>;

fn form_name(drawing: usize) -> String {
    format!("D{drawing}")
}

/// Stamps the art of one page's `panels`.
pub fn place(panels: &[Stamped], stamps: &Stamps) -> Deflated {
    let mut content = Content::new();
    for panel in panels {
        let stamp = |content: &mut Content, is_over_grid: bool| {
            for row in &panel.rows {
                for (left, drawing) in stamps.layer(row, is_over_grid) {
                    paint::transform(content.save_state(), (1.0, 1.0), (left, row.top));
                    content
                        .x_object(Name(form_name(drawing).as_bytes()))
                        .restore_state();
                }
            }
        };
        paint::clip(content.save_state(), panel.clip);
        stamp(&mut content, false);
        if let Some((color, lines)) = panel.grid.as_ref().filter(|(_, lines)| !lines.is_empty()) {
            paint::set_color(content.save_state(), *color);
            for [x, y, width, height] in lines.iter().map(|line| line.map(|number| number as f32)) {
                content.rect(x, y, width, height);
            }
            content.fill_nonzero().restore_state();
        }
        stamp(&mut content, true);
        content.restore_state();
    }
    paint::finish(content)
}

/// Adds the forms, which take fonts, opacities and sprites from `resources`. Gives the forms and
/// the sprites.
pub fn define(
    stamps: &Stamps,
    resources: Ref,
    fonts: &mut Fonts,
    file: &mut File,
) -> Result<(Named, Named)> {
    let mut forms = Named::new();
    let mut sprites = Named::new();
    for (index, drawing) in stamps.drawings.iter().enumerate() {
        let mut content = Content::new();
        for layer in &drawing.layers {
            content.save_state();
            match layer {
                Layer::Shape(color, steps) | Layer::Glyph(color, steps) => {
                    paint::set_color(&mut content, *color);
                    paint::curves(&mut content, steps);
                }
                Layer::Sprite(id, sprite, (left, top), (width, height)) => {
                    let name = format!("S{id}");
                    paint::transform(&mut content, (*width, -height), (*left, top + height));
                    content.x_object(Name(name.as_bytes()));
                    if sprites.iter().all(|(known, _)| *known != name) {
                        sprites.push((
                            name,
                            Image::new(&sprite.enlarged(), &ColorTable::of_any_colors())
                                .embed(file)?,
                        ));
                    }
                }
            }
            content.restore_state();
        }
        for line in drawing.text.iter() {
            fonts.mention(line, &mut content);
        }
        let (width, height) = drawing.size;
        let operators = paint::finish(content);
        let [x1, y1, x2, y2] = [-width, -height, 2.0 * width, 2.0 * height].map(|edge| edge as f32);
        let form = file.add(|chunk, id| {
            let mut form = chunk.form_xobject(id, &operators.0);
            form.bbox(pdf_writer::Rect { x1, y1, x2, y2 })
                .filter(Filter::FlateDecode)
                .pair(Name(b"Resources"), resources);
        })?;
        forms.push((form_name(index), form));
    }
    Ok((forms, sprites))
}

/// All that the art is painted in.
pub fn colors<'a>(
    stamps: &'a Stamps,
    panels: &'a [Vec<Stamped>],
) -> impl Iterator<Item = Color> + 'a {
    let painted = stamps
        .drawings
        .iter()
        .flat_map(|drawing| &drawing.layers)
        .filter_map(|layer| match layer {
            Layer::Shape(color, _) | Layer::Glyph(color, _) => Some(*color),
            Layer::Sprite(..) => None,
        });
    painted.chain(
        panels
            .iter()
            .flatten()
            .filter_map(|panel| Some(panel.grid.as_ref()?.0)),
    )
}
