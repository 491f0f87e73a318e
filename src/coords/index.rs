//! A spatial index with no bounds to choose in advance.
//!
//! Each shape is stored once, under the smallest square that contains it. Squares that hold
//! something, and their ancestors up to a square at the origin, are keys of one map, so a query
//! descends only where there are shapes.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::{Square, System};
use crate::model::Region;

const SYSTEM: System = System::ALTERNATING;

/// Finds the shapes whose bounding regions meet a region, anywhere on the plane and at any size.
///
/// ```
/// use gridreel::coords::SpatialIndex;
///
/// let mut index = SpatialIndex::new();
/// let pond = index.insert("8x5-4-2".parse()?, "pond");
/// index.insert("1e6x1e6+1e30+0".parse()?, "ocean");
///
/// let found: Vec<&str> = index.query("10x10+0+0".parse()?).map(|entry| *entry.value).collect();
/// assert_eq!(found, ["pond"]);
/// assert_eq!(index.remove(pond), Some("pond"));
/// # Ok::<(), gridreel::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct SpatialIndex<T> {
    nodes: FxHashMap<Square, Node<T>>,
    /// The level of the square at the origin that holds every other node.
    top: i32,
    inserted: u64,
    len: usize,
}

#[derive(Debug, Clone)]
struct Node<T> {
    shapes: BTreeMap<u64, (Region, T)>,
    children: Vec<Square>,
}

impl<T> Default for Node<T> {
    fn default() -> Self {
        Self {
            shapes: BTreeMap::new(),
            children: Vec::new(),
        }
    }
}

/// Names one shape in the index that gave it out.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key {
    serial: u64,
    square: Square,
}

impl Key {
    /// The square of [`System::ALTERNATING`] that the shape is stored under.
    pub fn square(self) -> Square {
        self.square
    }
}

/// A shape that a query found.
#[derive(Debug)]
#[non_exhaustive]
pub struct Entry<'a, T> {
    /// What [`SpatialIndex::insert`] returned.
    pub key: Key,
    /// The shape's bounding region.
    pub region: Region,
    /// What was stored with it.
    pub value: &'a T,
}

impl<T> Default for SpatialIndex<T> {
    fn default() -> Self {
        Self {
            nodes: FxHashMap::default(),
            top: 0,
            inserted: 0,
            len: 0,
        }
    }
}

impl<T> SpatialIndex<T> {
    /// An empty index.
    pub fn new() -> Self {
        Self::default()
    }

    /// The number of shapes.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no shapes.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Stores `value` for a shape that lies within `region`.
    pub fn insert(&mut self, region: Region, value: T) -> Key {
        let square = SYSTEM
            .containing(region)
            .expect("the alternating system contains every region");
        let mut root = square;
        while (root.x, root.y) != (0, 0) || root.level < self.top {
            root = SYSTEM.parent(root);
        }
        let old_root = Square::new(self.top, 0, 0);
        self.top = root.level;
        if !self.is_empty() {
            self.attach(old_root);
        }
        self.nodes
            .entry(square)
            .or_default()
            .shapes
            .insert(self.inserted, (region, value));
        self.attach(square);
        self.inserted += 1;
        self.len += 1;
        Key {
            serial: self.inserted - 1,
            square,
        }
    }

    /// Takes a shape out, and gives back its value if it was still there.
    pub fn remove(&mut self, key: Key) -> Option<T> {
        let (_, value) = self
            .nodes
            .get_mut(&key.square)?
            .shapes
            .remove(&key.serial)?;
        self.len -= 1;
        let mut square = key.square;
        while self
            .nodes
            .get(&square)
            .is_some_and(|node| node.shapes.is_empty() && node.children.is_empty())
        {
            self.nodes.remove(&square);
            let parent = SYSTEM.parent(square);
            if let Some(node) = self.nodes.get_mut(&parent) {
                node.children.retain(|&child| child != square);
            }
            square = parent;
        }
        Some(value)
    }

    /// The shapes whose regions share a cell with `region`, in no particular order.
    pub fn query(&self, region: Region) -> impl Iterator<Item = Entry<'_, T>> {
        let spans: Vec<(Square, Square)> = SYSTEM.spans(region).collect();
        let meets = move |square: &Square| {
            let (first, last) = spans[square.level as usize];
            (first.x..=last.x).contains(&square.x) && (first.y..=last.y).contains(&square.y)
        };
        // Only the ancestors of the region's own square can meet it at the levels above.
        let mut pending = Vec::new();
        let mut ancestors = Vec::new();
        match SYSTEM
            .containing(region)
            .filter(|square| square.level <= self.top)
        {
            Some(own) => {
                pending.push(own);
                let above = std::iter::successors(Some(own), |&square| Some(SYSTEM.parent(square)));
                ancestors.extend(above.skip(1).take((self.top - own.level) as usize));
            }
            None => pending.push(Square::new(self.top, 0, 0)),
        }
        let below = std::iter::from_fn(move || {
            let square = pending.pop()?;
            pending.extend(
                self.nodes
                    .get(&square)
                    .into_iter()
                    .flat_map(|node| &node.children)
                    .filter(|c| meets(c)),
            );
            Some(square)
        });
        ancestors
            .into_iter()
            .chain(below)
            .flat_map(|square| self.entries(square))
            .filter(move |entry| entry.region.intersection(region).is_some())
    }

    fn entries(&self, square: Square) -> impl Iterator<Item = Entry<'_, T>> {
        let shapes = self
            .nodes
            .get(&square)
            .into_iter()
            .flat_map(|node| &node.shapes);
        shapes.map(move |(&serial, (region, value))| Entry {
            key: Key { serial, square },
            region: *region,
            value,
        })
    }

    /// Makes `square` reachable from the top.
    fn attach(&mut self, mut square: Square) {
        while square.level < self.top {
            let parent = SYSTEM.parent(square);
            let children = &mut self.nodes.entry(parent).or_default().children;
            if children.contains(&square) {
                return;
            }
            children.push(square);
            square = parent;
        }
    }
}
