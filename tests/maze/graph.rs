//! A maze of any tiling read back from its JSON, and naive ways to question it.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use gridreel::{Format, Maze, MazeCorridors, MazeTiling, Output, Picture};
use serde_json::Value;

use crate::crop::Cell;

/// Hexagons, triangles and the weave, each winding and bushy.
pub fn endless_mazes(seed: u64) -> Vec<Maze> {
    let plain = Maze::new(seed);
    let winding = [
        plain.clone().tiling(MazeTiling::Hex),
        plain.clone().tiling(MazeTiling::Triangle),
        plain.weave(true),
    ];
    let bushy = winding.clone().map(|it| it.corridors(MazeCorridors::Bushy));
    winding.into_iter().chain(bushy).collect()
}

pub struct Graph {
    pub json: Value,
    /// By their places in the endless maze.
    pub links: BTreeMap<Cell, Vec<Cell>>,
    pub centers: BTreeMap<Cell, [f64; 2]>,
    /// The two mouths of the tunnel under each crossing.
    pub tunnels: BTreeMap<Cell, Vec<Cell>>,
}

impl Graph {
    pub fn of(picture: &Picture) -> Self {
        let mut bytes = Vec::new();
        Output::new()
            .write(picture, Format::Json, &mut bytes)
            .unwrap();
        Self::read(&bytes)
    }

    pub fn read(bytes: &[u8]) -> Self {
        let json: Value = serde_json::from_slice(bytes).unwrap();
        let mut graph = Self {
            json: json.clone(),
            links: BTreeMap::new(),
            centers: BTreeMap::new(),
            tunnels: BTreeMap::new(),
        };
        for entry in json["cells"].as_array().unwrap() {
            let cell = graph.cell(&entry["cell"]);
            let center = [0, 1].map(|axis| entry["center"][axis].as_f64().unwrap());
            graph.links.insert(cell, graph.cells(&entry["links"]));
            graph.centers.insert(cell, center);
            if entry["tunnel"].is_array() {
                graph.tunnels.insert(cell, graph.cells(&entry["tunnel"]));
            }
        }
        graph
    }

    pub fn cell(&self, pair: &Value) -> Cell {
        let along = |name: &str, axis: usize| {
            let corner: i128 = self.json["region"][name].as_str().unwrap().parse().unwrap();
            corner + i128::from(pair[axis].as_i64().unwrap())
        };
        (along("x", 0), along("y", 1))
    }

    pub fn cells(&self, list: &Value) -> Vec<Cell> {
        let pairs = list.as_array().unwrap().iter();
        pairs.map(|pair| self.cell(pair)).collect()
    }

    /// Each cell that can be reached from `start` within the graph, and the cell before it.
    pub fn flood(&self, start: Cell) -> BTreeMap<Cell, Cell> {
        let mut before = BTreeMap::from([(start, start)]);
        let mut queue = VecDeque::from([start]);
        while let Some(cell) = queue.pop_front() {
            for &next in &self.links[&cell] {
                if self.links.contains_key(&next) && !before.contains_key(&next) {
                    before.insert(next, cell);
                    queue.push_back(next);
                }
            }
        }
        before
    }

    pub fn way(&self, start: Cell, goal: Cell) -> Option<Vec<Cell>> {
        let before = self.flood(start);
        let mut way = vec![goal];
        while way[way.len() - 1] != start {
            way.push(*before.get(&way[way.len() - 1])?);
        }
        way.reverse();
        Some(way)
    }

    pub fn pieces(&self) -> Vec<BTreeSet<Cell>> {
        let mut left: BTreeSet<Cell> = self.links.keys().copied().collect();
        let mut pieces = Vec::new();
        while let Some(&start) = left.first() {
            let piece: BTreeSet<Cell> = self.flood(start).into_keys().collect();
            for cell in &piece {
                left.remove(cell);
            }
            pieces.push(piece);
        }
        pieces
    }

    pub fn loops(&self) -> usize {
        let ends = self.links.values().flatten();
        let links = ends.filter(|end| self.links.contains_key(end)).count() / 2;
        links + self.pieces().len() - self.links.len()
    }

    /// How far apart the middles of two of its cells are.
    pub fn gap(&self, one: Cell, other: Cell) -> f64 {
        let [one, other] = [self.centers[&one], self.centers[&other]];
        (one[0] - other[0]).hypot(one[1] - other[1])
    }
}
