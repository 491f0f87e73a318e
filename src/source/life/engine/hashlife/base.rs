//! The base case of HashLife's recursion: it runs four leaves for up to 8 steps, and gives the
//! square in their middle.
//!
//! The cells are held as one [sheet](super::sheet) of bits for each binary digit of their states.

use super::sheet::Sheet;
use crate::source::life::engine::circuit::Circuit;
use crate::source::life::engine::kernel::{add, conway};
use crate::source::life::rule::{Rule, States};
use crate::source::life::tree::leaf::{Bits, MOST_PLANES};
use crate::source::life::tree::{Id, Store};

/// Steps a square of 32x32 cells directly under a rule, with bitwise logic rather than recursion.
pub struct Base {
    /// `None` for Conway's rule, which has a quicker way.
    circuit: Option<Circuit>,
    states: States,
    neighbourhood: [bool; 9],
    digits: Vec<Sheet>,
}

impl Base {
    pub fn new(rule: &Rule, planes: usize) -> Self {
        let circuit = (!rule.is_conways()).then(|| Circuit::new(&rule.table()));
        Self {
            circuit,
            states: rule.states,
            neighbourhood: rule.neighbourhood(),
            digits: vec![Sheet::default(); planes],
        }
    }

    pub fn future(&mut self, store: &mut Store, leaves: [Id; 4], steps: u32) -> Id {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") {
            // SAFETY: the processor has AVX2, which is all that the function asks.
            #[allow(unsafe_code)]
            return unsafe { self.future_with_avx2(store, leaves, steps) };
        }
        self.future_anywhere(store, leaves, steps)
    }

    /// The same code, compiled to do eight rows at once in place of four.
    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2")]
    fn future_with_avx2(&mut self, store: &mut Store, leaves: [Id; 4], steps: u32) -> Id {
        self.future_anywhere(store, leaves, steps)
    }

    #[inline(always)]
    fn future_anywhere(&mut self, store: &mut Store, [a, b, c, d]: [Id; 4], steps: u32) -> Id {
        let [a, b, c, d] = [
            store.arena.leaf(a),
            store.arena.leaf(b),
            store.arena.leaf(c),
            store.arena.leaf(d),
        ];
        let Some(circuit) = &mut self.circuit else {
            let mut cells = Sheet::joining([&a[0], &b[0], &c[0], &d[0]]);
            for _ in 0..steps {
                cells = step_conway(cells);
            }
            return store.leaf(&[cells.middle()]);
        };
        for (at, digit) in self.digits.iter_mut().enumerate() {
            *digit = Sheet::joining([&a[at], &b[at], &c[at], &d[at]]);
        }
        for _ in 0..steps {
            match (self.states, &mut self.digits[..]) {
                (States::WireWorld, [low, high]) => step_wires(circuit, low, high),
                (States::History, [low, middle, high]) => {
                    step_history(circuit, self.neighbourhood, low, middle, high)
                }
                (states, digits) => step_generations(circuit, digits, states.count()),
            }
        }
        let mut planes = [Bits::default(); MOST_PLANES];
        for (bits, digit) in planes.iter_mut().zip(&self.digits) {
            *bits = digit.middle();
        }
        store.leaf(&planes[..self.digits.len()])
    }
}

#[inline(always)]
fn step_conway(cells: Sheet) -> Sheet {
    let [left, middle, right] = cells.across();
    let (ones, twos) = add(left, middle, right);
    let ones = ones.down();
    let twos = twos.down();
    let (one, two) = add(ones[0], ones[1], ones[2]);
    let (other_two, four) = add(twos[0], twos[1], twos[2]);
    conway(cells, [one, two, other_two, four])
}

/// Steps a Generations rule. A rule of two states is the case in which a cell that ages is at once
/// dead.
#[inline(always)]
fn step_generations(circuit: &mut Circuit, digits: &mut [Sheet], states: usize) {
    let mut is_dying = Sheet::default();
    for &digit in &digits[1..] {
        is_dying = is_dying | digit;
    }
    let lives = (digits[0] & !is_dying).through(circuit) & !is_dying;
    // Those that age count up by one, and are gone on reaching the number of states.
    let mut carry = (digits[0] | is_dying) & !lives;
    let mut stays = Sheet::default();
    for (at, digit) in digits.iter_mut().enumerate() {
        (*digit, carry) = (*digit ^ carry, *digit & carry);
        stays = stays
            | if states >> at & 1 == 1 {
                !*digit
            } else {
                *digit
            };
    }
    for digit in digits.iter_mut() {
        *digit = *digit & stays;
    }
    digits[0] = digits[0] | lives;
}

/// Steps WireWorld, in which 1 is an electron's head, 2 its tail, and 3 wire.
#[inline(always)]
fn step_wires(circuit: &mut Circuit, low: &mut Sheet, high: &mut Sheet) {
    let fires = (*low & !*high).through(circuit) & *low & *high;
    (*low, *high) = (*high, (*low | *high) & !fires);
}

/// Steps a History rule, in which 1 dies to 2. Marked cells are 3 or 5 while alive, and 4 while
/// dead. 6 never changes, and kills what lives beside it.
#[inline(always)]
fn step_history(
    circuit: &mut Circuit,
    neighbourhood: [bool; 9],
    low: &mut Sheet,
    middle: &mut Sheet,
    high: &mut Sheet,
) {
    let alive = *low;
    let is_wall = *middle & *high;
    let is_start = *low & *high;
    let mut near_wall = is_wall;
    for (wall, is_near) in is_wall.around().into_iter().zip(neighbourhood) {
        if is_near {
            near_wall = near_wall | wall;
        }
    }
    let lives = alive.through(circuit) & !is_wall & !(alive & near_wall);
    let is_marked = (alive & *middle) | (*high & !is_wall);
    *middle = is_wall | (lives & is_marked & !is_start) | (!lives & !is_marked & (alive | *middle));
    *high = is_wall | (lives & is_start) | (!lives & is_marked);
    *low = lives;
}
