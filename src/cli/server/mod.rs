//! The explorer's server on this machine. It admits requests, gives each its turn, and asks the
//! explorer.

mod admission;
mod workers;

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;

use axum::extract::{Query, State};
use axum::http::{StatusCode, Uri};
use axum::response::{AppendHeaders, IntoResponse, Response};
use axum::{Router, middleware};

use self::workers::Workers;
use crate::explore::{Answer, Explorer, Workload};
use crate::{ErrorKind, Job, Result};

struct Server {
    explorer: Explorer,
    tiles: Workers,
    previews: Workers,
    files: Workers,
}

pub fn listen(port: u16) -> Result<TcpListener> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(|error| {
        let cause = match error.kind() {
            io::ErrorKind::AddrInUse => "is already in use".into(),
            _ => format!("cannot be opened: {error}"),
        };
        let remedy = "choose another --port, or leave it out to take a free one";
        io::Error::new(error.kind(), format!("port {port} {cause}; {remedy}"))
    })?;
    listener.set_nonblocking(true)?;
    Ok(listener)
}

pub fn serve(explorer: Explorer, listener: TcpListener, threads: usize) -> Result<()> {
    let (tiles, previews, files) = (
        Workers::new(threads, 1),
        Workers::new(1, threads),
        Workers::new(1, threads),
    );
    let router = Router::new()
        .fallback(respond)
        .layer(middleware::from_fn_with_state(
            listener.local_addr()?.port(),
            admission::admit,
        ))
        .with_state(Arc::new(Server {
            explorer,
            tiles,
            previews,
            files,
        }));
    let mut runtime = tokio::runtime::Builder::new_current_thread();
    // The allocator keeps a heap for each thread, so any beyond the workers' would make memory
    // creep up.
    runtime.max_blocking_threads(threads + 2);
    runtime.enable_all().build()?.block_on(async {
        Ok(axum::serve(tokio::net::TcpListener::from_std(listener)?, router).await?)
    })
}

async fn respond(
    State(server): State<Arc<Server>>,
    uri: Uri,
    Query(pairs): Query<Vec<(String, String)>>,
) -> Response {
    let (workload, shared) = (Explorer::workload(uri.path()), Arc::clone(&server));
    let work = move |job: &Job| shared.explorer.answer(uri.path(), &pairs, job);
    let answer = match workload {
        Workload::None => work(&Job::new()),
        Workload::Tile => server.tiles.run(work).await,
        Workload::Preview => server.previews.run(work).await,
        Workload::File => server.files.run(work).await,
    };
    match answer {
        Ok(Some(Answer { headers, body })) => {
            (AppendHeaders(headers), axum::body::Body::from(body)).into_response()
        }
        Ok(None) => (StatusCode::NOT_FOUND, "there is no such page").into_response(),
        Err(error) => {
            let status = match error.kind() {
                ErrorKind::Parameter | ErrorKind::Mismatch | ErrorKind::Input => {
                    StatusCode::BAD_REQUEST
                }
                ErrorKind::Limit => StatusCode::UNPROCESSABLE_ENTITY,
                ErrorKind::Io | ErrorKind::Cancelled => StatusCode::INTERNAL_SERVER_ERROR,
            };
            (status, error.message().for_page()).into_response()
        }
    }
}
