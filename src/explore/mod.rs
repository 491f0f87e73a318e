//! The explorer: a maze or a fractal as a map, and posters of its regions. It answers the page's
//! queries with bytes, and leaves listening to its caller. The addresses are between the page and
//! this code, and may change.

mod framing;
mod order;
mod page;
mod poster;
pub mod query;
mod scene;
mod sizing;
mod tile;
mod world;

use serde_json::{Value, json};

use self::poster::{Poster, Preview};
use self::query::Query;
use self::scene::Scenes;

pub use self::world::World;
use crate::export::Format;
use crate::model::{Job, Region, Result, parse_cell};

pub struct Explorer {
    world: World,
    scenes: Scenes,
}

/// How long an answer may take, so that a long download need hold up neither the map nor the
/// preview.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Workload {
    None,
    Tile,
    Preview,
    File,
}

pub struct Answer {
    /// The media type comes first.
    pub headers: Vec<(&'static str, String)>,
    pub body: Vec<u8>,
}

impl Answer {
    fn new(media_type: &str, body: impl Into<Vec<u8>>) -> Self {
        Self {
            headers: vec![("content-type", media_type.into())],
            body: body.into(),
        }
    }

    fn json(value: &Value) -> Self {
        Self::new("application/json", value.to_string())
    }

    fn with(mut self, header: &'static str, value: String) -> Self {
        self.headers.push((header, value));
        self
    }
}

impl Explorer {
    pub fn new(world: World) -> Self {
        Self {
            world,
            scenes: Scenes::default(),
        }
    }

    pub fn workload(path: &str) -> Workload {
        match path {
            "/scene" | "/tile" | "/command" => Workload::Tile,
            "/preview" => Workload::Preview,
            "/file" => Workload::File,
            _ => Workload::None,
        }
    }

    /// `None` if there is nothing at `path`.
    pub fn answer(
        &self,
        path: &str,
        pairs: &[(String, String)],
        job: &Job,
    ) -> Result<Option<Answer>> {
        let world = &self.world;
        let poster = || Poster::new(world, &world.query(pairs, order::OWN_NAMES)?, job);
        Ok(Some(match path {
            "/world" => Answer::json(&self.world.description),
            "/place" => place(&Query::new(pairs, &["cell", "region"])?)?,
            "/scene" => {
                let query = world.query(pairs, &[])?;
                let scene = self.scenes.get(&world.request(&query)?, &query, job)?;
                Answer::json(&json!({ "route": scene.route.map(|region| region.to_string()) }))
            }
            "/tile" => {
                let query = world.query(pairs, tile::PLACE)?;
                let request = world.request(&query)?;
                let scene = self.scenes.get(&request, &query, job)?;
                let png = tile::draw(&scene, &request.output.appearance, &query, job)?;
                Answer::new("image/png", png)
            }
            "/command" => Answer::json(&poster()?.description()),
            "/preview" => preview(poster()?.preview(job)?),
            "/file" => download(&poster()?, job)?,
            _ => {
                return Ok(page::file(path).map(|(media_type, text)| Answer::new(media_type, text)));
            }
        }))
    }
}

/// Reads a cell or a region as the program would, and gives it back as a region in plain digits.
fn place(query: &Query) -> Result<Answer> {
    let region = match query.text("cell").map(parse_cell).transpose()? {
        Some((x, y)) => Region::new(x, y, 1, 1)?,
        None => query.text("region").unwrap_or_default().parse()?,
    };
    Ok(Answer::json(&json!({ "region": region.to_string() })))
}

fn preview(
    Preview {
        png,
        size: (width, height),
        notes,
    }: Preview,
) -> Answer {
    // Notes may quote a title, and a header holds only ASCII.
    let notes = notes
        .join("\n")
        .bytes()
        .map(|byte| format!("%{byte:02x}"))
        .collect();
    Answer::new("image/png", png)
        .with("picture-size", format!("{width}x{height}"))
        .with("picture-notes", notes)
}

fn download(poster: &Poster, job: &Job) -> Result<Answer> {
    let media_type = match poster.format {
        Format::Svg => "image/svg+xml",
        Format::Pdf => "application/pdf",
        _ => "image/png",
    };
    let disposition = format!("attachment; filename=\"{}\"", poster.file_name());
    Ok(Answer::new(media_type, poster.file(job)?).with("content-disposition", disposition))
}
