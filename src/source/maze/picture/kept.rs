//! Keeps the tiles that a maze has carved from one picture to the next, since neighbouring regions
//! mostly lie in the same ones.

use std::fmt;
use std::sync::{Arc, Mutex};

use super::tiles::TileCache;
use crate::model::locked;
use crate::source::maze::{Maze, MazeCorridors, MazeKind, MazeLayout, MazeTiling};

/// The carved tiles of one endless maze.
#[derive(Clone, Default)]
pub struct Carved {
    pub walls: Arc<TileCache>,
    pub links: Arc<TileCache>,
}

/// All that the passages of an endless maze depend on.
#[derive(PartialEq)]
struct Identity {
    seed: u64,
    kind: MazeKind,
    layout: MazeLayout,
    tiling: MazeTiling,
    corridors: Option<MazeCorridors>,
    is_woven: bool,
}

/// The tiles of the maze that was drawn last. The clones of a [`Maze`] share them, whatever their
/// settings.
#[derive(Clone, Default)]
pub struct KeptTiles(Arc<Mutex<Option<(Identity, Carved)>>>);

impl Maze {
    /// The tiles that have been carved for these very passages, which may be none yet.
    pub(super) fn carved(&self) -> Carved {
        let identity = Identity {
            seed: self.hash().0,
            kind: self.kind,
            layout: self.layout,
            tiling: self.tiling,
            corridors: self.corridors,
            is_woven: self.is_woven,
        };
        let mut kept = locked(&self.kept_tiles.0);
        kept.take_if(|(other, _)| *other != identity);
        let (_, carved) = kept.get_or_insert_with(|| (identity, Carved::default()));
        carved.clone()
    }
}

impl fmt::Debug for KeptTiles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("KeptTiles").finish_non_exhaustive()
    }
}
