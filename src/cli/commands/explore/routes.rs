//! What the page may ask for. These addresses are between the page and the program, and may change with any release.

use std::sync::Arc;

use axum::extract::{Query, State};
use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Router, middleware};
use serde_json::{Value, json};

use super::poster::{self, Poster};
use super::scene::Scenes;
use super::settings::Settings;
use super::workers::Workers;
use super::world::{COLORS, World};
use super::{admission, page, tile};
use crate::cli::commands::maze::cell;
use crate::export::Format;
use crate::model::{Color, Error, ErrorKind, Job, Region, Result};

struct Explorer {
    world: World,
    scenes: Scenes,
    /// Apart, so that a long download holds up neither the map nor the preview.
    tiles: Workers,
    previews: Workers,
    files: Workers,
}

type Shared = State<Arc<Explorer>>;
type Pairs = Query<Vec<(String, String)>>;
type Answer = Result<Response, Refusal>;

/// A tile for each thread, a preview and a download.
pub fn most_jobs(threads: usize) -> usize {
    threads + 2
}

pub fn router(world: World, port: u16, threads: usize) -> Router {
    let [tiles, previews, files] =
        [(threads, 1), (1, threads), (1, threads)].map(|(count, each)| Workers::new(count, each));
    Router::new()
        .route("/world", get(async |State(explorer): Shared| as_json(&explorer.world.description)))
        .route("/place", get(place))
        .route("/scene", get(scene))
        .route("/tile", get(tile))
        .route("/command", get(command))
        .route("/preview", get(preview))
        .route("/file", get(file))
        .fallback(page_file)
        .layer(middleware::from_fn_with_state(port, admission::admit))
        .with_state(Arc::new(Explorer { world, scenes: Scenes::default(), tiles, previews, files }))
}

async fn page_file(uri: Uri) -> Response {
    match page::file(uri.path()) {
        Some((media_type, text)) => ([(header::CONTENT_TYPE, media_type)], text).into_response(),
        None => (StatusCode::NOT_FOUND, "there is no such page").into_response(),
    }
}

/// Reads a cell or a region as the command line would, and gives it back as a region in plain digits.
async fn place(Query(pairs): Pairs) -> Answer {
    let settings = Settings::new(pairs, &[&["cell", "region"]])?;
    let region = match settings.text("cell").map(cell).transpose()? {
        Some((x, y)) => Region::new(x, y, 1, 1)?,
        None => settings.text("region").unwrap_or_default().parse()?,
    };
    Ok(as_json(&json!({ "region": region.to_string() })))
}

async fn scene(State(explorer): Shared, Query(pairs): Pairs) -> Answer {
    let work = |Explorer { world, scenes, .. }: &Explorer, settings: &Settings, job: &Job| {
        let scene = scenes.get(world, settings, job)?;
        // The page should hear of a bad colour once, and not from every tile.
        COLORS.iter().try_for_each(|name| settings.optional::<Color>(name).map(drop))?;
        Ok(as_json(&json!({ "route": scene.route.map(|region| region.to_string()) })))
    };
    answer(&explorer, &explorer.tiles, pairs, &[], work).await
}

async fn tile(State(explorer): Shared, Query(pairs): Pairs) -> Answer {
    let work = |Explorer { world, scenes, .. }: &Explorer, settings: &Settings, job: &Job| {
        let png = tile::draw(&*scenes.get(world, settings, job)?, settings, job)?;
        Ok(([(header::CONTENT_TYPE, "image/png")], png).into_response())
    };
    answer(&explorer, &explorer.tiles, pairs, tile::PLACE, work).await
}

async fn command(State(explorer): Shared, Query(pairs): Pairs) -> Answer {
    let work = |explorer: &Explorer, settings: &Settings, job: &Job| {
        let poster = Poster::new(&explorer.world, settings, job)?;
        Ok(as_json(&json!({ "command": poster.command(), "region": poster.region.to_string() })))
    };
    answer(&explorer, &explorer.tiles, pairs, poster::OPTIONS, work).await
}

async fn preview(State(explorer): Shared, Query(pairs): Pairs) -> Answer {
    let work = |explorer: &Explorer, settings: &Settings, job: &Job| {
        let poster::Preview { png, size: (width, height), notes } =
            Poster::new(&explorer.world, settings, job)?.preview(job)?;
        // Notes may quote a title, and a header holds only ASCII.
        let notes: String = notes.join("\n").bytes().map(|byte| format!("%{byte:02x}")).collect();
        let headers =
            [("content-type", "image/png"), ("picture-size", &format!("{width}x{height}")), ("picture-notes", &notes)];
        Ok((headers, png).into_response())
    };
    answer(&explorer, &explorer.previews, pairs, poster::OPTIONS, work).await
}

async fn file(State(explorer): Shared, Query(pairs): Pairs) -> Answer {
    let work = |explorer: &Explorer, settings: &Settings, job: &Job| {
        let poster = Poster::new(&explorer.world, settings, job)?;
        let media_type = match poster.format {
            Format::Svg => "image/svg+xml",
            Format::Pdf => "application/pdf",
            _ => "image/png",
        };
        let disposition = format!("attachment; filename=\"{}\"", poster.file_name());
        let headers = [(header::CONTENT_TYPE, media_type), (header::CONTENT_DISPOSITION, &disposition)];
        Ok((headers, poster.file(job)?).into_response())
    };
    answer(&explorer, &explorer.files, pairs, poster::OPTIONS, work).await
}

/// Checks a request's settings, which are the world's and `extra`, and gives `work` its turn among `workers`.
async fn answer(
    explorer: &Arc<Explorer>,
    workers: &Workers,
    pairs: Vec<(String, String)>,
    extra: &[&str],
    work: fn(&Explorer, &Settings, &Job) -> Result<Response>,
) -> Answer {
    let settings = Settings::new(pairs, &[explorer.world.choices(), COLORS, extra])?;
    let explorer = Arc::clone(explorer);
    Ok(workers.run(move |job| work(&explorer, &settings, job)).await?)
}

fn as_json(value: &Value) -> Response {
    ([(header::CONTENT_TYPE, "application/json")], value.to_string()).into_response()
}

/// An error as plain text. It is a type of its own to keep axum out of the public API.
struct Refusal(Error);

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self(error)
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let status = match self.0.kind() {
            ErrorKind::Parameter | ErrorKind::Input => StatusCode::BAD_REQUEST,
            ErrorKind::Limit => StatusCode::UNPROCESSABLE_ENTITY,
            ErrorKind::Io => StatusCode::INTERNAL_SERVER_ERROR,
        };
        (status, self.0.to_string()).into_response()
    }
}
