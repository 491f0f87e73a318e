//! Joins the edges of a lattice into as few paths as can be.
//!
//! A path must end wherever an odd number of its kind of edge meet. One that starts at such a node
//! and goes on until it is stuck ends at another, so each path uses two of them up, as Euler
//! showed. All that is then left is rings.

use crate::source::maze::plane::Side;

/// A path's next start is looked for this far from its last end, so that a pen seldom travels far.
const NEAR: usize = 24;

/// The kind of an edge, or 0 for none.
pub type Kind = u16;

/// A grid of nodes with edges between neighbours, each of a kind such as a colour and a thickness.
pub struct Network {
    width: usize,
    /// Each node's edges that no path has taken, in the order of [`Side::ALL`].
    arms: Vec<[Kind; 4]>,
    /// Whether just two edges, of one kind, meet at a right angle.
    is_elbow: Vec<bool>,
}

/// A path's ends and turns, each as its column, its row, and whether it is an elbow.
pub type Path = Vec<(usize, usize, bool)>;

impl Network {
    /// `edge` gives the kind between a node and the one to its right or below it.
    pub fn new(width: usize, height: usize, edge: impl Fn([(usize, usize); 2]) -> Kind) -> Self {
        let mut arms = vec![[0; 4]; width * height];
        for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
            for (side, next) in [(Side::East, (x + 1, y)), (Side::South, (x, y + 1))] {
                if next.0 < width && next.1 < height {
                    let kind = edge([(x, y), next]);
                    arms[y * width + x][side as usize] = kind;
                    arms[next.1 * width + next.0][side.opposite() as usize] = kind;
                }
            }
        }
        let is_elbow = |&[east, south, west, north]: &[Kind; 4]| {
            east.min(west) == 0
                && south.min(north) == 0
                && east + west > 0
                && east + west == south + north
        };
        Self {
            width,
            is_elbow: arms.iter().map(is_elbow).collect(),
            arms,
        }
    }

    pub fn is_bare(&self, x: usize, y: usize) -> bool {
        self.arms[y * self.width + x] == [0; 4]
    }

    /// Every edge, once. If they are `ordered`, each path starts near the end of the one before.
    pub fn paths(mut self, ordered: bool) -> Vec<(Kind, Path)> {
        let mut paths = Vec::new();
        for node in 0..self.arms.len() {
            let mut next = Some(node);
            while let Some((start, kind)) = next
                .into_iter()
                .chain([node])
                .find_map(|it| Some((it, self.odd_kind(it)?)))
            {
                let (path, end) = self.walk(start, kind);
                paths.push((kind, path));
                next = ordered.then(|| self.odd_node_near(end)).flatten();
            }
        }
        // A ring starts on a straight if it can, since a path's end cannot bend.
        for may_be_elbow in [false, true] {
            for node in 0..self.arms.len() {
                while let Some(&kind) = self.arms[node]
                    .iter()
                    .find(|&&it| it > 0 && self.is_elbow[node] == may_be_elbow)
                {
                    paths.push((kind, self.walk(node, kind).0));
                }
            }
        }
        paths
    }

    fn odd_kind(&self, node: usize) -> Option<Kind> {
        let arms = self.arms[node];
        arms.into_iter()
            .find(|&kind| kind > 0 && arms.iter().filter(|&&arm| arm == kind).count() % 2 == 1)
    }

    fn odd_node_near(&self, node: usize) -> Option<usize> {
        let x = node % self.width;
        let y = node / self.width;
        let height = self.arms.len() / self.width;
        let ring = |reach: isize| {
            (0..reach).flat_map(move |a| {
                [
                    (a, reach - a),
                    (reach - a, -a),
                    (-a, a - reach),
                    (a - reach, a),
                ]
            })
        };
        let places = (1..=NEAR as isize)
            .flat_map(ring)
            .map(|(a, b)| (x.wrapping_add_signed(a), y.wrapping_add_signed(b)));
        let mut nodes = places
            .filter(|&(x, y)| x < self.width && y < height)
            .map(|(x, y)| y * self.width + x);
        nodes.find(|&node| self.odd_kind(node).is_some())
    }

    /// Takes edges of `kind`, straight on where it can, until there is none. Gives the last node
    /// too.
    fn walk(&mut self, mut node: usize, kind: Kind) -> (Path, usize) {
        let mut path = Path::new();
        let mut heading = None;
        let strides = [1, self.width as isize, -1, -(self.width as isize)];
        while let Some(side) = heading
            .into_iter()
            .chain(0..4)
            .find(|&side| self.arms[node][side] == kind)
        {
            if heading != Some(side) {
                path.push((
                    node % self.width,
                    node / self.width,
                    heading.is_some() && self.is_elbow[node],
                ));
            }
            self.arms[node][side] = 0;
            node = node.wrapping_add_signed(strides[side]);
            self.arms[node][side ^ 2] = 0;
            heading = Some(side);
        }
        path.push((node % self.width, node / self.width, false));
        (path, node)
    }
}
