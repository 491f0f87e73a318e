//! Finds the heavy sources that touch a target, without looking at those that could erase nothing.
//!
//! The keys that touch a target fill a box. So the live keys go in a tree of bounding boxes, and
//! each node also holds the union of its halos. Classes with the same plane and the same empty bins
//! lie along thin sheets, so the tree parts those first; splitting by coordinates alone leaves
//! boxes that are mostly empty.

use std::ops::Range;

use super::Live;
use super::keys::all_at_most;
use crate::source::life::engine::sums::Sums;

const LEAF: usize = 8;

struct Node {
    members: Range<u32>,
    /// The node that follows this one's descendants.
    after: u32,
    /// Where its halo starts in `halos`.
    halo: usize,
}

/// A tree of bounding boxes over the keys of the live classes, for finding those that neighbour a
/// given class.
pub struct ClassTree<'a> {
    live: &'a Live,
    sums: &'a Sums,
    classes: Vec<Member>,
    /// Each node comes before its descendants.
    nodes: Vec<Node>,
    /// For each node, the least of each entry and then the greatest.
    boxes: Vec<u8>,
    halos: Vec<u64>,
    /// The box of the keys that touch the current target.
    query: Vec<u8>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Member {
    /// The plane, and then a bit for each empty bin.
    kind: u64,
    class: u32,
}

impl<'a> ClassTree<'a> {
    /// About how many bytes a tree takes.
    pub fn bytes(live: &Live, sums: &Sums) -> usize {
        live.len() * (size_of::<Member>() + size_of::<Node>() + 2 * live.keys.width())
            + sums.bytes() / 3
    }

    pub fn new(live: &'a Live, sums: &'a Sums) -> Self {
        let member = |((key, plane), class): ((&[u8], u32), u32)| {
            let empty = key
                .windows(2)
                .fold(0u32, |bits, bin| bits << 1 | u32::from(bin[0] == bin[1]));
            Member {
                kind: u64::from(plane) << 32 | u64::from(empty),
                class,
            }
        };
        let mut classes: Vec<Member> = live.iter().zip(0..).map(member).collect();
        classes.sort_unstable();
        let mut tree = Self {
            live,
            sums,
            classes,
            nodes: Vec::new(),
            boxes: Vec::new(),
            halos: Vec::new(),
            query: Vec::new(),
        };
        if live.len() > 0 {
            tree.grow(0..live.len(), None);
        }
        tree
    }

    /// Adds the node for `members`, and its descendants. They share `halo` once they share a plane.
    fn grow(&mut self, members: Range<usize>, halo: Option<usize>) {
        let live = self.live;
        let node = self.nodes.len();
        let group = &mut self.classes[members.clone()];
        let own_halo = halo.unwrap_or_else(|| {
            let at = self.halos.len();
            self.halos.resize(at + self.sums.words(), 0);
            for same in group.chunk_by(|one, other| one.kind >> 32 == other.kind >> 32) {
                let halo = self.sums.halo((same[0].kind >> 32) as u32);
                self.halos[at..]
                    .iter_mut()
                    .zip(halo)
                    .for_each(|(union, halo)| *union |= halo);
            }
            at
        });
        self.boxes.extend(
            [u8::MAX, 0]
                .iter()
                .flat_map(|&start| std::iter::repeat_n(start, live.keys.width())),
        );
        let (least, most) =
            self.boxes[2 * node * live.keys.width()..].split_at_mut(live.keys.width());
        for member in group.iter() {
            for ((least, most), &entry) in least
                .iter_mut()
                .zip(most.iter_mut())
                .zip(live.keys.get(member.class as usize))
            {
                (*least, *most) = (entry.min(*least), entry.max(*most));
            }
        }
        self.nodes.push(Node {
            members: members.start as u32..members.end as u32,
            after: 0,
            halo: own_halo,
        });
        let differing = group[0].kind ^ group[group.len() - 1].kind;
        let one_plane = differing >> 32 == 0;
        if group.len() > LEAF || !one_plane {
            let split = match differing.checked_ilog2() {
                Some(bit) => group.partition_point(|member| member.kind >> bit & 1 == 0),
                None => {
                    let widest = (0..live.keys.width())
                        .max_by_key(|&at| most[at] - least[at])
                        .unwrap_or(0);
                    group.select_nth_unstable_by_key(group.len() / 2, |member| {
                        live.keys.get(member.class as usize)[widest]
                    });
                    group.len() / 2
                }
            };
            let shared = one_plane.then_some(own_halo);
            self.grow(members.start..members.start + split, shared);
            self.grow(members.start + split..members.end, shared);
        }
        self.nodes[node].after = self.nodes.len() as u32;
    }

    /// Clears from `cells` the halo of every heavy source that touches `target`.
    pub fn erase(&mut self, target: &[u8], is_heavy: impl Fn(usize) -> bool, cells: &mut [u64]) {
        let width = self.live.keys.width();
        self.query.clear();
        self.query.extend(
            target[1..]
                .iter()
                .chain(&[0, target[0]])
                .chain(&target[..width - 1]),
        );
        let (floor, ceiling) = self.query.split_at(width);
        let touches =
            |least: &[u8], most: &[u8]| all_at_most(least, ceiling) & all_at_most(floor, most);
        let mut at = 0;
        while let Some(node) = self.nodes.get(at) {
            let halo = &self.halos[node.halo..][..cells.len()];
            let (least, most) = self.boxes[2 * at * width..][..2 * width].split_at(width);
            if !touches(least, most)
                || cells
                    .iter()
                    .zip(halo)
                    .all(|(cells, halo)| cells & halo == 0)
            {
                at = node.after as usize;
                continue;
            }
            at += 1;
            let erases = |member: &Member| {
                let key = self.live.keys.get(member.class as usize);
                touches(key, key) && is_heavy(member.class as usize)
            };
            let members = &self.classes[node.members.start as usize..node.members.end as usize];
            if node.after as usize == at && members.iter().any(erases) {
                cells
                    .iter_mut()
                    .zip(halo)
                    .for_each(|(cells, halo)| *cells &= !halo);
                if cells.iter().all(|&cells| cells == 0) {
                    return;
                }
            }
        }
    }
}
