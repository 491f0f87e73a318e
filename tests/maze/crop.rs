//! A maze read back from its text, and naive ways to question it.

use std::collections::{BTreeSet, VecDeque};

use gridreel::{Maze, MazeCorridors, MazeKind, MazeLayout, Picture, Region};
use rustc_hash::FxHashMap;

pub type Cell = (i128, i128);

pub const FAR: i128 = 10i128.pow(30);
/// The origin, each axis, where 64 bits run out, and the corners of the plane.
pub const PLACES: [Cell; 7] = [
    (0, 0),
    (0, 5000),
    (-777_777, 0),
    (1 << 64, -(1 << 63)),
    (FAR, FAR),
    (-FAR, -FAR),
    (FAR - 1000, 1000 - FAR),
];

/// The origin, an axis and two corners, for the slower tests.
pub const FEW_PLACES: [Cell; 4] = [PLACES[0], PLACES[2], PLACES[4], PLACES[5]];

/// The winding, bushy and square mazes of one kind.
pub fn mazes(kind: MazeKind, seed: u64) -> [Maze; 3] {
    let maze = Maze::new(seed).kind(kind);
    [
        maze.clone(),
        maze.clone().corridors(MazeCorridors::Bushy),
        maze.layout(MazeLayout::Squares),
    ]
}

pub fn all_mazes(seed: u64) -> impl Iterator<Item = Maze> {
    [MazeKind::Perfect, MazeKind::Loops, MazeKind::Labyrinth]
        .into_iter()
        .flat_map(move |kind| mazes(kind, seed))
}

pub fn around((x, y): Cell, width: u128, height: u128) -> Region {
    Region::new(
        x - (width / 2) as i128,
        y - (height / 2) as i128,
        width,
        height,
    )
    .unwrap()
}

pub struct Crop {
    pub region: Region,
    pub rows: Vec<Vec<u8>>,
}

impl Crop {
    pub fn of(maze: &Maze, region: Region) -> Self {
        Self::read(&maze.picture(region).unwrap())
    }

    pub fn read(picture: &Picture) -> Self {
        Self::parse(&picture.to_text().unwrap(), picture.region())
    }

    pub fn parse(text: &str, region: Region) -> Self {
        let rows: Vec<Vec<u8>> = text.lines().map(Vec::from).collect();
        assert_eq!(rows.len() as u128, 2 * region.height() + 1);
        assert!(
            rows.iter()
                .all(|row| row.len() as u128 == 2 * region.width() + 1)
        );
        Self { region, rows }
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let (region, width) = (self.region, self.region.width() as i128);
        (0..width * region.height() as i128)
            .map(move |index| (region.x() + index % width, region.y() + index / width))
    }

    /// The character half way between two cells, which may be the same one.
    pub fn between(&self, a: Cell, b: Cell) -> u8 {
        self.rows[(a.1 + b.1 + 1 - 2 * self.region.y()) as usize]
            [(a.0 + b.0 + 1 - 2 * self.region.x()) as usize]
    }

    /// The cells that `cell` opens onto, inside the region or not.
    pub fn openings(&self, cell @ (x, y): Cell) -> impl Iterator<Item = Cell> {
        [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)]
            .into_iter()
            .filter(move |&next| self.between(cell, next) != b'#')
    }

    pub fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.openings(cell)
            .filter(|&(x, y)| self.region.contains(x, y))
    }

    /// For every cell that can be reached, its distance and the cell before it.
    pub fn search(&self, start: Cell) -> FxHashMap<Cell, (usize, Cell)> {
        let mut found = FxHashMap::from_iter([(start, (0, start))]);
        let mut queue = VecDeque::from([(start, 0)]);
        while let Some((cell, distance)) = queue.pop_front() {
            for next in self.neighbours(cell) {
                found.entry(next).or_insert_with(|| {
                    queue.push_back((next, distance + 1));
                    (distance + 1, cell)
                });
            }
        }
        found
    }

    pub fn shortest(&self, from: Cell, to: Cell) -> Option<Vec<Cell>> {
        let found = self.search(to);
        found.get(&from)?;
        Some(
            std::iter::successors(Some(from), |cell| (*cell != to).then(|| found[cell].1))
                .collect(),
        )
    }

    pub fn pieces(&self) -> usize {
        let index = |(x, y): Cell| {
            ((y - self.region.y()) * self.region.width() as i128 + x - self.region.x()) as usize
        };
        let (mut seen, mut pieces) = (vec![false; self.cells().count()], 0);
        for start in self.cells() {
            pieces += usize::from(!seen[index(start)]);
            let mut pending = vec![start];
            while let Some(cell) = pending.pop() {
                if !std::mem::replace(&mut seen[index(cell)], true) {
                    pending.extend(self.neighbours(cell));
                }
            }
        }
        pieces
    }

    /// The number of independent cycles.
    pub fn cycles(&self) -> usize {
        let passages = self
            .cells()
            .map(|cell| self.neighbours(cell).count())
            .sum::<usize>()
            / 2;
        passages + self.pieces() - self.cells().count()
    }

    pub fn marked(&self) -> BTreeSet<Cell> {
        self.cells()
            .filter(|&cell| self.between(cell, cell) == b'o')
            .collect()
    }

    pub fn marks(&self) -> usize {
        self.rows
            .iter()
            .flatten()
            .filter(|&&symbol| symbol == b'o')
            .count()
    }

    /// Asserts that exactly the cells of `way` and the gaps between them are marked.
    pub fn assert_marks(&self, way: &[Cell]) {
        assert_eq!(self.marked(), way.iter().copied().collect());
        assert!(
            way.windows(2)
                .all(|step| self.between(step[0], step[1]) == b'o')
        );
        assert_eq!(self.marks(), 2 * way.len() - 1);
    }

    /// The characters of a smaller region.
    pub fn part(&self, region: Region) -> Vec<Vec<u8>> {
        let (left, top) = (
            2 * (region.x() - self.region.x()) as usize,
            2 * (region.y() - self.region.y()) as usize,
        );
        let rows = &self.rows[top..=top + 2 * region.height() as usize];
        rows.iter()
            .map(|row| row[left..=left + 2 * region.width() as usize].to_vec())
            .collect()
    }

    pub fn unmarked(&self) -> Vec<Vec<u8>> {
        self.rows
            .iter()
            .map(|row| {
                row.iter()
                    .map(|&symbol| if symbol == b'o' { b'.' } else { symbol })
                    .collect()
            })
            .collect()
    }
}
