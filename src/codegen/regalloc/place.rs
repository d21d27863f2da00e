//! Finds a register, lane or slot for each web.
//!
//! Pinned groups go first, then hinted webs, then tuples by first fit, widest first, then webs with holes. What is left
//! are plain intervals. In the vector file, first fit only sorts those into the windows in which regalloc2 assigns them.

use std::cmp::Reverse;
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

/// Fails if the file's webs do not fit.
pub fn place_registers(
    program: &Program,
    webs: &Webs,
    file: File,
    supply: &Supply,
    numbers: &mut Numbers,
) -> Option<Placed> {
    let mut placer = Placer::new(program, webs, file, numbers);
    placer.place_pinned_and_hinted(supply);
    if file == File::Sgpr {
        placer.place_masks();
    }
    let mut groups: Vec<&[VReg]> = webs.groups().map(|group| webs.constraints.members(group)).collect();
    groups.retain(|members| placer.is_waiting(members[0]));
    groups.sort_by_cached_key(|members| {
        (Reverse(members.len()), members.iter().filter_map(|&web| Some(webs.segments[web].first()?.start)).min())
    });
    for members in groups {
        placer.first_fit(members, supply)?;
    }
    let (mut intervals, holed): (Vec<VReg>, Vec<VReg>) =
        placer.waiting().partition(|&web| stretches(&webs.segments[web]).nth(1).is_none());
    for web in holed {
        placer.first_fit(&[web], supply)?;
    }
    let settled = placer.marked.len();
    intervals.sort_by_cached_key(|&web| webs.segments[web][0].start);
    for &web in &intervals {
        placer.first_fit(&[web], supply)?;
    }
    if file == File::Vgpr {
        let (fixed, free) = placer.marked.split_at_mut(settled);
        windows::assign(fixed, &supply.clobbers, free, placer.used & supply.allowed);
        for (&web, interval) in intervals.iter().zip(free) {
            placer.numbers[web] = interval.register;
        }
    }
    Some(Placed { used: placer.used, occupancy: placer.occupancy })
}

/// Places the webs of a file of memory, which has no end. Returns how many dwords they take.
pub fn place_memory(program: &Program, webs: &Webs, file: File, numbers: &mut Numbers) -> u32 {
    let mut waiting: Vec<VReg> = program.variables.keys().filter(|&web| program.variables[web].file == file).collect();
    waiting.retain(|&web| !webs.segments[web].is_empty());
    waiting.sort_by_key(|&web| webs.segments[web][0].start);
    let supply = Supply { allowed: !RegSet::EMPTY, preferred: !RegSet::EMPTY, clobbers: Vec::new() };
    let mut size = 0;
    while !waiting.is_empty() {
        let mut page = Placer::new(program, webs, file, numbers);
        waiting.retain(|&web| page.first_fit(&[web], &supply).map(|first| page.numbers[web] = size + first).is_none());
        size += page.used.end();
    }
    size
}

struct Placer<'a> {
    program: &'a Program<'a>,
    webs: &'a Webs,
    file: File,
    numbers: &'a mut Numbers,
    occupancy: Occupancy,
    used: RegSet,
    /// All that the webs occupy, in the order of their placing.
    marked: Vec<Interval>,
}

impl<'a> Placer<'a> {
    fn new(program: &'a Program<'a>, webs: &'a Webs, file: File, numbers: &'a mut Numbers) -> Placer<'a> {
        let occupancy = Occupancy::new(program.end());
        Placer { program, webs, file, numbers, occupancy, used: RegSet::EMPTY, marked: Vec::new() }
    }

    fn is_waiting(&self, web: VReg) -> bool {
        self.program.variables[web].file == self.file && self.numbers[web] == UNPLACED
    }

    fn waiting(&self) -> impl Iterator<Item = VReg> {
        self.webs.segments.iter().filter(|(web, live)| !live.is_empty() && self.is_waiting(*web)).map(|(web, _)| web)
    }

    fn taken(&self, web: VReg) -> RegSet {
        stretches(&self.webs.segments[web]).fold(RegSet::EMPTY, |taken, range| taken | self.occupancy.taken(range))
    }

    fn put(&mut self, members: &[VReg], first: u32) {
        for (register, &web) in (first..).zip(members) {
            self.numbers[web] = register;
            self.used |= RegSet::of(register);
            for points in stretches(&self.webs.segments[web]) {
                self.occupancy.mark(points.clone(), RegSet::of(register));
                self.marked.push(Interval { points, register });
            }
        }
    }

    fn first_fit(&mut self, members: &[VReg], supply: &Supply) -> Option<u32> {
        let mut anywhere = RegSet::repeating(match alignment(self.file, members.len() as u8) {
            1 => u64::MAX,
            2 => 0x5555_5555_5555_5555,
            _ => 0x1111_1111_1111_1111,
        });
        let mut preferred = anywhere;
        for (index, &web) in (0..).zip(members) {
            anywhere = anywhere & (supply.allowed & !self.taken(web)).lowered(index);
            preferred = preferred & supply.preferred.lowered(index);
        }
        let first = (anywhere & preferred).first().or(anywhere.first())?;
        self.put(members, first);
        Some(first)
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
        pairs.sort_by_cached_key(|pair| {
            let segments = &webs.segments[pair[0]];
            segments.first().zip(segments.last()).map(|(first, last)| last.end - first.start)
        });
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
