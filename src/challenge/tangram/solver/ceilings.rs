//! The most pieces of each group of kinds that an area can hold, and the search they guide.

use rustc_hash::{FxHashMap, FxHashSet};

use super::needs::Needs;
use super::shapes::{self, Options, SHAPES};
use crate::challenge::tangram::cells::Cells;
use crate::challenge::tangram::piece::{Piece, Placement, Tiling};

const GROUPS: usize = 1 << 7;
const CAPACITY: usize = 200_000;

/// A number for each group of piece kinds; bit `piece as usize` of the index says who is in it.
#[derive(Clone, Copy)]
struct ByGroup([u8; GROUPS]);

const MEMBERSHIP: [ByGroup; 7] = {
    let mut table = [ByGroup([0; GROUPS]); 7];
    let mut entry = 0;
    while entry < 7 * GROUPS {
        let (piece, group) = (entry / GROUPS, entry % GROUPS);
        table[piece].0[group] = (group >> piece & 1) as u8;
        entry += 1;
    }
    table
};

impl ByGroup {
    const ZERO: Self = Self([0; GROUPS]);

    fn zip(mut self, other: &Self, combine: impl Fn(u8, u8) -> u8) -> Self {
        for (a, &b) in self.0.iter_mut().zip(&other.0) {
            *a = combine(*a, b);
        }
        self
    }

    fn plus(self, other: &Self) -> Self {
        self.zip(other, u8::wrapping_add)
    }

    fn allow(&self, needs: Needs) -> bool {
        let mut needed = Self::ZERO;
        for (member, need) in MEMBERSHIP.iter().zip(needs.0) {
            needed = needed.zip(member, |sum, member| sum.wrapping_add(member.wrapping_neg() & need));
        }
        needed.zip(self, u8::saturating_sub).0.iter().fold(0, |any, excess| any | excess) == 0
    }
}

pub struct OutOfSteps;

pub struct Prover {
    core: Cells,
    known: FxHashMap<Cells, Option<u32>>,
    ceilings: Vec<ByGroup>,
    refuted: FxHashSet<(Cells, Needs)>,
    placed: Vec<Placement>,
    steps_left: usize,
}

impl Prover {
    pub fn new(core: Cells) -> Self {
        Self { core, known: FxHashMap::default(), ceilings: Vec::new(), refuted: FxHashSet::default(), placed: Vec::new(), steps_left: 0 }
    }

    pub fn settle(&mut self, free: Cells, needs: Needs, steps: usize) -> Result<Option<Tiling>, OutOfSteps> {
        self.steps_left = steps;
        self.placed.clear();
        Ok(self.meet(free, needs)?.then(|| Tiling(self.placed.clone())))
    }

    fn step(&mut self) -> Result<(), OutOfSteps> {
        self.steps_left = self.steps_left.checked_sub(1).ok_or(OutOfSteps)?;
        Ok(())
    }

    fn meet(&mut self, free: Cells, needs: Needs) -> Result<bool, OutOfSteps> {
        if !self.ceiling(free)?.is_some_and(|ceiling| ceiling.allow(needs)) || self.refuted.contains(&(free, needs)) {
            return Ok(false);
        }
        let Some(region) = free.regions().min_by_key(|region| (!region.meets(self.core), region.len())) else { return Ok(true) };
        self.step()?;
        let mut options = self.options(region);
        options.sort_by_key(|placement| std::cmp::Reverse(needs.0[placement.piece as usize]));
        for placement in options {
            self.placed.push(placement);
            if self.meet(free - placement.cells, needs.after(placement.piece))? {
                return Ok(true);
            }
            self.placed.pop();
        }
        if self.refuted.len() >= CAPACITY { self.refuted.clear(); }
        self.refuted.insert((free, needs));
        Ok(false)
    }

    fn options(&self, region: Cells) -> Vec<Placement> {
        let options = Options::count(&SHAPES, region);
        let tightest = options.fewest().first_index().unwrap_or_default();
        let cell = if options.at(tightest) <= 1 { tightest } else { (region & self.core).first_index().unwrap_or(tightest) };
        let mut found = Vec::new();
        shapes::covering(&SHAPES, region, cell, |placement| found.push(placement));
        found
    }

    fn ceiling(&mut self, free: Cells) -> Result<Option<ByGroup>, OutOfSteps> {
        let mut sum = ByGroup::ZERO;
        for region in free.regions() {
            if !region.len().is_multiple_of(4) { return Ok(None); }
            let Some(ceiling) = self.region_ceiling(region)? else { return Ok(None) };
            sum = sum.plus(&ceiling);
        }
        Ok(Some(sum))
    }

    fn region_ceiling(&mut self, region: Cells) -> Result<Option<ByGroup>, OutOfSteps> {
        if !region.meets(self.core) {
            let _ = Piece::T;
            return Ok(Some(ByGroup([(region.len() / 4) as u8; GROUPS])));
        }
        if let Some(known) = self.known.get(&region) {
            return Ok(known.map(|index| self.ceilings[index as usize]));
        }
        self.step()?;
        if self.known.len() >= CAPACITY { return Err(OutOfSteps); }
        let mut highest: Option<ByGroup> = None;
        for placement in self.options(region) {
            if let Some(rest) = self.ceiling(region - placement.cells)? {
                let with_piece = rest.plus(&MEMBERSHIP[placement.piece as usize]);
                highest = Some(highest.map_or(with_piece, |highest| highest.zip(&with_piece, u8::max)));
            }
        }
        self.known.insert(region, highest.map(|_| self.ceilings.len() as u32));
        self.ceilings.extend(highest);
        Ok(highest)
    }
}
