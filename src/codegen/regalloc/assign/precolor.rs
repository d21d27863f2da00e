//! Places the webs whose register an operand decides: fixed ones, their copies, and lane masks that suit vcc.

use super::Assigner;
use crate::codegen::listing::File;
use crate::codegen::liveness::{Segment, hull, intervals};
use crate::codegen::regalloc::coalesce::{Hint, interfere};
use crate::isa::{BankSet, Reg};
use crate::mir::VReg;

/// A group that must start at a given register.
struct FixedGroup<'a> {
    members: &'a [VReg],
    first: Reg,
}

impl Assigner<'_> {
    /// Places the fixed groups. A web that is copied to or from one takes the same register if that is free. This is
    /// coalescing with a precoloured web, and regalloc2 cannot do it: the two often overlap, holding one value.
    pub(super) fn place_fixed(&mut self) {
        let webs = self.webs;
        let mut fixed = Vec::new();
        for group in webs.groups() {
            let members = webs.constraints.members(group);
            if let Some(reg) = webs.constraints.groups[group].fixed
                && self.is_unplaced(members[0])
            {
                fixed.push(FixedGroup { members, first: reg });
            }
        }

        // A hinted web may overlap a fixed one that holds its value. So it is tested against the fixed segments, which
        // know their values, and those enter the matrix only afterwards.
        let fixed_segments = self.segments_by_register(&fixed);
        for &hint in &webs.hints {
            self.try_hint(hint, &fixed_segments);
        }
        for group in fixed {
            self.precolor(group.members, group.first);
        }
    }

    fn segments_by_register(&self, groups: &[FixedGroup]) -> Vec<Vec<Segment>> {
        let mut by_register: Vec<Vec<Segment>> = Vec::new();
        for group in groups {
            for (register, &web) in (usize::from(group.first.index())..).zip(group.members) {
                if by_register.len() <= register {
                    by_register.resize(register + 1, Vec::new());
                }
                by_register[register].extend(&self.webs.ranges[web]);
            }
        }
        for segments in &mut by_register {
            segments.sort_by_key(|segment| segment.start);
        }
        by_register
    }

    /// Places the hinted web, with the rest of its group, if all their registers are free.
    fn try_hint(&mut self, hint: Hint, fixed_segments: &[Vec<Segment>]) {
        let webs = self.webs;
        let web = webs.find(hint.variable);
        let (members, index) = webs.group_of(&web);
        let Some(first) = hint.register.index().checked_sub(index.into()) else { return };
        if !self.is_unplaced(web) || first % webs.constraints.alignment(self.file(), members.len() as u8) != 0 {
            return;
        }

        let mut allowed = self.supply.allowed;
        if self.file() == File::Sgpr {
            allowed |= Reg::VCC.into();
        }
        let fits = |register: u32, web: VReg| {
            let fixed = fixed_segments.get(register as usize).map_or(&[][..], Vec::as_slice);
            allowed.contains(register)
                && !self.taken_during(web).contains(register)
                && !interfere(fixed, &webs.ranges[web])
        };
        if (first.into()..).zip(members).all(|(register, &web)| fits(register, web)) {
            self.precolor(members, self.supply.register(first.into()));
        }
    }

    /// Gives vcc to as many lane masks as can take turns in it, the shortest first.
    pub(super) fn place_masks_in_vcc(&mut self) {
        let webs = self.webs;
        let vcc = self.supply.vcc;
        let first_webs: Vec<VReg> = webs.constraints.masks.iter().map(|&mask| webs.find(mask)).collect();
        // A mask of 32 lanes is one web, in no group.
        let mut masks: Vec<&[VReg]> = first_webs.chunks(1).collect();
        for mask in &mut masks {
            if let Some(position) = webs.constraints.positions[mask[0]] {
                *mask = webs.constraints.members(position.group);
            }
        }
        masks.dedup();
        masks.retain(|mask| mask.len() == usize::from(vcc.width()) && self.is_unplaced(mask[0]));
        masks.sort_by_cached_key(|mask| hull(&webs.ranges[mask[0]]).map(|interval| interval.len()));

        for mask in masks {
            let is_free = |&web: &VReg| !self.taken_during(web).intersects(&vcc.into());
            if self.is_unplaced(mask[0]) && mask.iter().all(is_free) {
                self.precolor(mask, vcc);
            }
        }
    }

    /// The registers that are taken anywhere in a web's range.
    fn taken_during(&self, web: VReg) -> BankSet {
        let mut taken = BankSet::EMPTY;
        for interval in intervals(&self.webs.ranges[web]) {
            taken |= self.taken.matrix.taken(interval);
        }
        taken
    }

    fn precolor(&mut self, members: &[VReg], first: Reg) {
        let earlier = self.reservations.len();
        self.reserve(members, first);
        self.taken.used |= first.part(0, members.len() as u8).into();
        for reservation in &self.reservations[earlier..] {
            self.taken.matrix.mark(reservation.interval, BankSet::single(reservation.register.index().into()));
        }
    }
}
