//! Finds a register, lane or slot for each web.
//!
//! Pinned groups go first, then hinted webs. First fit places tuples and webs with holes. What is left are plain
//! intervals; in the vector file, first fit only sorts those into the windows in which regalloc2 assigns them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use cranelift_entity::SecondaryMap;

use super::coalesce::{Webs, interfere, stretches};
use super::constrain::alignment;
use super::occupancy::Occupancy;
use super::regset::RegSet;
use super::windows::{self, Interval};
use crate::codegen::liveness::Segment;
use crate::codegen::program::{File, Point, Program};
use crate::isa::Reg;
use crate::mir::VReg;

/// The number of each web's register, lane or slot.
pub type Numbers = SecondaryMap<VReg, u32>;
const UNPLACED: u32 = u32::MAX;
/// In steps. A longer chain finds no room between the tuples.
const LONGEST_CHAIN: Point = 32;

pub fn no_numbers(program: &Program) -> Numbers {
    let mut numbers = Numbers::with_default(UNPLACED);
    numbers.resize(program.variables.len());
    numbers
}

/// The registers of one file that a function may use.
pub struct Supply {
    pub allowed: RegSet,
    /// Those among them that need no saving.
    pub preferred: RegSet,
    /// Registers that instructions overwrite beside their results.
    pub clobbers: Vec<(Range<Point>, RegSet)>,
}

/// The outcome for one file.
pub struct Placed {
    pub used: RegSet,
    /// True of the scalar file alone, since regalloc2 moves vectors afterwards.
    pub occupancy: Occupancy,
}

/// The most webs of a file that are live at once, and the first point at which they are.
pub fn peak(program: &Program, webs: &Webs, file: File) -> (u32, Point) {
    let mut changes = vec![0i32; program.steps.len() + 1];
    for (_, segments) in webs.segments.iter().filter(|&(web, _)| program.variables[web].file == file) {
        for segment in segments {
            changes[segment.start as usize] += 1;
            changes[segment.end as usize] -= 1;
        }
    }
    let (mut live, mut peak) = (0, (0, 0));
    for (point, change) in (0..).zip(changes) {
        live += change;
        if live as u32 > peak.0 {
            peak = (live as u32, point);
        }
    }
    peak
}

/// Fails if the file's webs do not fit. Tries further orders while more than `enough` registers are used.
pub fn place_registers(
    program: &Program,
    webs: &Webs,
    file: File,
    supply: &Supply,
    enough: u32,
    numbers: &mut Numbers,
) -> Option<Placed> {
    let mut placer = Placer::new(program, webs, file, numbers);
    placer.place_pinned_and_hinted(supply);
    if file == File::Sgpr {
        placer.place_masks();
    }
    let (mut intervals, holed): (Vec<VReg>, Vec<VReg>) =
        placer.waiting().partition(|&web| stretches(&webs.segments[web]).nth(1).is_none());
    intervals.sort_by_cached_key(|&web| webs.segments[web][0].start);
    let (mut chains, links) = chain(program, webs, &intervals);
    let groups = webs.groups().map(|group| webs.constraints.members(group)).filter(|it| placer.is_waiting(it[0]));
    let items: Vec<Item> =
        groups.chain(holed.chunks(1)).map(Item::Webs).chain((0..chains.len()).map(Item::Chain)).collect();

    let size = |fit: &Fit| (fit.placed.used & supply.allowed).end();
    let enough = enough.max((placer.used & supply.allowed).end());
    let mut best: Option<Fit> = None;
    for order in [Order::Widest, Order::Earliest, Order::Largest] {
        if best.as_ref().is_none_or(|best| size(best) > enough) {
            best = best.into_iter().chain(placer.first_fit(&items, &chains, order, supply)).min_by_key(size);
        }
    }
    let Fit { firsts, placed } = best?;
    for (item, first) in firsts {
        match item {
            Item::Webs(members) => placer.settle(members, first),
            Item::Chain(index) => chains[index].register = first,
        }
    }
    if file == File::Vgpr {
        windows::assign(&placer.settled, &supply.clobbers, &mut chains, placed.used & supply.allowed);
    }
    for (web, link) in intervals.into_iter().zip(links) {
        placer.numbers[web] = chains[link].register;
    }
    Some(placed)
}

/// Strings together short intervals, given in order of start, where a result can take over the register of a source
/// that dies. That adds nothing to the pressure, and leaves a fraction as many to assign. Also returns the chain of each.
fn chain(program: &Program, webs: &Webs, intervals: &[VReg]) -> (Vec<Interval>, Vec<usize>) {
    let mut chains: Vec<Interval> = Vec::new();
    let mut ending_at: Vec<Option<u32>> = vec![None; program.steps.len() + 1];
    let links = intervals.iter().map(|&web| {
        let segments = &webs.segments[web];
        let (start, end) = (segments[0].start, segments[segments.len() - 1].end);
        let earlier =
            ending_at[start as usize].take_if(|&mut link| end - chains[link as usize].points.start <= LONGEST_CHAIN);
        let link = earlier.map_or(chains.len(), |link| link as usize);
        match chains.get_mut(link) {
            Some(chain) => chain.points.end = end,
            None => chains.push(Interval { points: start..end, register: 0 }),
        }
        ending_at[end as usize] = Some(link as u32);
        link
    });
    let links = links.collect();
    (chains, links)
}

/// Places the webs of a file of memory, which has no end, without regard to their holes. Returns the dwords they take.
pub fn place_memory(program: &Program, webs: &Webs, file: File, numbers: &mut Numbers) -> u32 {
    let own = webs.segments.iter().filter(|&(web, _)| program.variables[web].file == file);
    let mut spans: Vec<_> = own.filter_map(|(web, segments)| Some((span(segments)?, web))).collect();
    spans.sort_by_key(|(points, _)| points.start);
    let mut by_end: BinaryHeap<Reverse<(Point, u32)>> = BinaryHeap::new();
    for (points, web) in spans {
        let is_free = by_end.peek().is_some_and(|&Reverse((end, _))| end <= points.start);
        let reused = if is_free { by_end.pop() } else { None };
        numbers[web] = reused.map_or(by_end.len() as u32, |Reverse((_, number))| number);
        by_end.push(Reverse((points.end, numbers[web])));
    }
    by_end.len() as u32
}

fn span(segments: &[Segment]) -> Option<Range<Point>> {
    Some(segments.first()?.start..segments.last()?.end)
}

/// What first fit places.
#[derive(Clone, Copy)]
enum Item<'a> {
    /// Side by side.
    Webs(&'a [VReg]),
    Chain(usize),
}

/// The orders in which first fit can take the items.
#[derive(Clone, Copy)]
enum Order {
    /// Tuples, widest first, then webs with holes, then chains; each kind by start.
    Widest,
    /// All by start, which is best where there are few holes and tuples are short.
    Earliest,
    /// By the product of width and length.
    Largest,
}

/// One outcome of first fit.
struct Fit<'a> {
    /// Each item with its first register.
    firsts: Vec<(Item<'a>, u32)>,
    placed: Placed,
}

struct Placer<'a> {
    program: &'a Program<'a>,
    webs: &'a Webs,
    file: File,
    numbers: &'a mut Numbers,
    occupancy: Occupancy,
    used: RegSet,
    /// All that the placed webs occupy.
    settled: Vec<Interval>,
}

impl<'a> Placer<'a> {
    fn new(program: &'a Program<'a>, webs: &'a Webs, file: File, numbers: &'a mut Numbers) -> Placer<'a> {
        let occupancy = Occupancy::new(program.end());
        Placer { program, webs, file, numbers, occupancy, used: RegSet::EMPTY, settled: Vec::new() }
    }

    fn is_waiting(&self, web: VReg) -> bool {
        self.program.variables[web].file == self.file && self.numbers[web] == UNPLACED
    }

    /// The webs that have no seat in a group, and no register yet.
    fn waiting(&self) -> impl Iterator<Item = VReg> {
        let live = self.webs.segments.iter().filter(|(_, segments)| !segments.is_empty()).map(|(web, _)| web);
        live.filter(|&web| self.is_waiting(web) && self.webs.constraints.seats[web].is_none())
    }

    fn taken(&self, web: VReg) -> RegSet {
        stretches(&self.webs.segments[web]).fold(RegSet::EMPTY, |taken, range| taken | self.occupancy.taken(range))
    }

    fn settle(&mut self, members: &[VReg], first: u32) {
        for (register, &web) in (first..).zip(members) {
            self.numbers[web] = register;
            self.settled.extend(stretches(&self.webs.segments[web]).map(|points| Interval { points, register }));
        }
    }

    fn put(&mut self, members: &[VReg], first: u32) {
        let start = self.settled.len();
        self.settle(members, first);
        self.used |= RegSet::range(first..first + members.len() as u32);
        for Interval { points, register } in &self.settled[start..] {
            self.occupancy.mark(points.clone(), RegSet::of(*register));
        }
    }

    fn first_fit<'b>(&self, items: &[Item<'b>], chains: &[Interval], order: Order, supply: &Supply) -> Option<Fit<'b>> {
        // Visits each stretch of an item, with the index of its register within the item.
        let visit = |item, visit: &mut dyn FnMut(u32, Range<Point>)| match item {
            Item::Chain(index) => visit(0, chains[index].points.clone()),
            Item::Webs(members) => {
                for (index, &web) in (0..).zip(members) {
                    stretches(&self.webs.segments[web]).for_each(|points| visit(index, points));
                }
            }
        };
        let width = |item| if let Item::Webs(members) = item { members.len() as u32 } else { 1 };
        let mut firsts: Vec<(Item, u32)> = items.iter().map(|&item| (item, 0)).collect();
        firsts.sort_by_cached_key(|&(item, _)| {
            let (mut start, mut area) = (Point::MAX, 0);
            visit(item, &mut |_, points| (start, area) = (start.min(points.start), area + points.len() as u32));
            let rank = match (order, item) {
                (Order::Widest, Item::Webs(_)) => width(item),
                (Order::Largest, _) => area,
                _ => 0,
            };
            (Reverse(rank), start)
        });
        let mut placed = Placed { used: self.used, occupancy: self.occupancy.clone() };
        for (item, first) in &mut firsts {
            let aligned = RegSet::repeating(match alignment(self.file, width(*item) as u8) {
                1 => u64::MAX,
                2 => 0x5555_5555_5555_5555,
                _ => 0x1111_1111_1111_1111,
            });
            let starts =
                |set: RegSet| (1..width(*item)).fold(aligned & set, |starts, index| starts & set.lowered(index));
            let mut free = starts(supply.allowed);
            visit(*item, &mut |index, points| free = free & !placed.occupancy.taken(points).lowered(index));
            *first = (free & starts(supply.preferred)).first().or(free.first())?;
            visit(*item, &mut |index, points| placed.occupancy.mark(points, RegSet::of(*first + index)));
            (0..width(*item)).for_each(|index| placed.used |= RegSet::of(*first + index));
        }
        Some(Fit { firsts, placed })
    }

    fn place_pinned_and_hinted(&mut self, supply: &Supply) {
        let webs = self.webs;
        for (points, registers) in &supply.clobbers {
            self.occupancy.mark(points.clone(), *registers);
        }
        // A hinted web may overlap a pinned one that holds its value, so the pinned are marked only afterwards.
        let pinned =
            webs.groups().filter_map(|id| Some((webs.constraints.members(id), webs.constraints.groups[id].pin?)));
        let pinned: Vec<(&[VReg], Reg)> = pinned.filter(|(members, _)| self.is_waiting(members[0])).collect();
        let mut held: Vec<Vec<Segment>> = Vec::new();
        for &(members, reg) in &pinned {
            for (register, &web) in (usize::from(reg.index())..).zip(members) {
                held.resize(held.len().max(register + 1), Vec::new());
                held[register].extend(&webs.segments[web]);
            }
        }
        held.iter_mut().for_each(|segments| segments.sort_by_key(|segment| segment.start));
        let vcc = if self.file == File::Sgpr { Reg::VCC.into() } else { RegSet::EMPTY };
        for &(variable, reg) in &webs.hints {
            let web = webs.find(variable);
            let (members, index) = webs.neighbours(&web);
            let Some(first) = reg.index().checked_sub(index.into()).filter(|_| self.is_waiting(web)) else { continue };
            let fits = |(register, &web): (u32, &VReg)| {
                (supply.allowed | vcc).contains(register)
                    && !self.taken(web).contains(register)
                    && held.get(register as usize).is_none_or(|held| !interfere(held, &webs.segments[web]))
            };
            if first % alignment(self.file, members.len() as u8) == 0 && (first.into()..).zip(members).all(fits) {
                self.put(members, first.into());
            }
        }
        for (members, reg) in pinned {
            self.put(members, reg.index().into());
        }
    }

    /// Gives vcc to as many lane masks as can take turns in it, the shortest first.
    fn place_masks(&mut self) {
        let webs = self.webs;
        let seats = webs.constraints.masks.iter().filter_map(|&mask| webs.constraints.seats[webs.find(mask)]);
        let mut pairs: Vec<&[VReg]> = seats.map(|seat| webs.constraints.members(seat.group)).collect();
        pairs.dedup();
        pairs.retain(|pair| pair.len() == 2 && self.is_waiting(pair[0]));
        pairs.sort_by_cached_key(|pair| span(&webs.segments[pair[0]]).map(|points| points.len()));
        let vcc = RegSet::from(Reg::VCC);
        for pair in pairs {
            if self.is_waiting(pair[0]) && (self.taken(pair[0]) | self.taken(pair[1])) & vcc == RegSet::EMPTY {
                self.put(pair, Reg::VCC.index().into());
            }
        }
    }
}

/// The number of a variable's place. One that is never defined reads the first of its file.
pub fn number(numbers: &Numbers, webs: &Webs, variable: VReg) -> u32 {
    Some(numbers[webs.find(variable)]).filter(|&number| number != UNPLACED).unwrap_or(0)
}
