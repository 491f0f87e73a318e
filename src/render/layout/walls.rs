//! A maze's walls and passages on paper, in pixels that need not be whole. `room` is what is left for the cells.

use super::dots;
use crate::model::{Error, Region, Result};
use crate::render::{Appearance, Length, Size};

/// What a user might not expect of the lengths on paper. `walls` are a maze's wall and passage, as drawn.
pub fn notes_on_paper(appearance: &Appearance, walls: Option<(f64, f64)>) -> Vec<String> {
    let lengths = [
        ("--wall", appearance.wall),
        ("--passage", appearance.passage),
        ("--margin", appearance.margin),
        ("--bleed", appearance.bleed),
    ];
    let bare = lengths.into_iter().filter_map(|(option, length)| match length? {
        length @ Length::Pixels(1..) => Some(format!(
            "on paper a pixel is 1/300 inch, so {option} {length} is {:.2}mm; for millimetres, write {length}mm",
            length.millimeters()
        )),
        _ => None,
    });
    let shrunk = walls
        .filter(|&(_, passage)| sets_the_passage(appearance) && passage < walls_asked_for(appearance).1)
        .map(|(wall, passage)| {
            let [wall, passage] = [wall, passage].map(|pixels| pixels / dots(1.0, appearance));
            format!(
                "so that the region fits the paper, its walls shrink to {wall:.2}mm and its passages to {passage:.2}mm"
            )
        });
    bare.chain(shrunk).collect()
}

fn sets_the_passage(appearance: &Appearance) -> bool {
    appearance.passage.is_some() || matches!(appearance.size, Size::Scale(_))
}

/// Lengths that make `region` fill the page, unless it already does, or fits with a passage that was asked for.
pub fn walls_on_paper(region: Region, appearance: &Appearance, room: (f64, f64)) -> Result<(f64, f64)> {
    let (wall, passage) = walls_asked_for(appearance);
    let (columns, rows) = cells_in(room, appearance);
    // A labyrinth's region is rounded down to even sides.
    let is_kept = |&(fit, side): &(u128, u128)| side <= fit && (side + 1 >= fit || sets_the_passage(appearance));
    if [(columns, region.width()), (rows, region.height())].iter().all(is_kept) {
        return Ok((wall, passage));
    }
    let sides = [(room.0, region.width() as f64), (room.1, region.height() as f64)];
    let least = |of: &dyn Fn(f64, f64) -> f64| of(sides[0].0, sides[0].1).min(of(sides[1].0, sides[1].1));
    if appearance.wall.is_some() && appearance.passage.is_none() {
        let passage = least(&|room, cells| (room - wall) / cells - wall);
        if passage <= 0.0 {
            return Err(Error::parameter(
                "walls this thick leave no room for the region's passages; lower --wall, or shrink --region",
            ));
        }
        return Ok((wall, passage));
    }
    let scale = least(&|room, cells| room / (cells * (wall + passage) + wall));
    Ok((wall * scale, passage * scale))
}

fn walls_asked_for(appearance: &Appearance) -> (f64, f64) {
    let (wall, passage) = appearance.wall_and_passage();
    (dots(wall.millimeters(), appearance), dots(passage.millimeters(), appearance))
}

pub fn cells_in(room: (f64, f64), appearance: &Appearance) -> (u128, u128) {
    let (wall, passage) = walls_asked_for(appearance);
    let cells = |room: f64| ((room - wall) / (wall + passage) + 1e-9) as u128;
    (cells(room.0), cells(room.1))
}
