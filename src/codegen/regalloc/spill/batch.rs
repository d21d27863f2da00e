//! Starts the reloads from scratch memory in batches, so that a wave waits once for several.
//!
//! ```text
//! a = copy slot1;  use a                a = copy slot1;  b = copy slot2
//! b = copy slot2;  use b       =>       use a;  use b
//! ```

use cranelift_entity::EntityRef;

use crate::codegen::listing::{Action, CopyOrigin, File, Listing, Point, Step};
use crate::isa::Flags;
use crate::mir::{Effect, Op, Operand};

/// How many steps a reload may come early.
const MAX_DISTANCE: u32 = 128;

struct Batch {
    /// Where its next member goes.
    end: Point,
    /// How many more dwords may join.
    room: usize,
}

/// The pressure rises by at most `room`.
pub fn batch_reloads(listing: &mut Listing, room: u32) {
    if room == 0 {
        return;
    }
    let mut open: Option<Batch> = None;
    for point in Point::FIRST.until(listing.end()).points() {
        let step = listing.steps[point];
        if !is_reload(listing, &step) {
            open = open.filter(|_| !ends_batch(listing, &step));
            continue;
        }

        let dwords = listing.defs(&step).len();
        match &mut open {
            Some(batch) if dwords <= batch.room && may_come_up(listing, point, batch.end) => {
                listing.steps.values_mut().into_slice()[batch.end.index()..=point.index()].rotate_right(1);
                *batch = Batch { end: batch.end.next(), room: batch.room - dwords };
            }
            _ => open = Some(Batch { end: point.next(), room: room as usize }),
        }
    }
}

fn is_reload(listing: &Listing, step: &Step) -> bool {
    let file = |variable| listing.variables[variable].file;
    matches!(step.action, Action::Copy(CopyOrigin::Inserted))
        && listing.copy_pairs(step).all(|(to, from)| file(to) == File::Vgpr && file(from) != File::Vgpr)
        && listing.uses(step).iter().any(|&from| file(from) == File::Slot)
}

/// Whether other lanes may be active after a step, or fewer registers survive it.
fn ends_batch(listing: &Listing, step: &Step) -> bool {
    let Some(inst) = step.inst() else { return matches!(step.action, Action::Label) };
    let writes_physical = listing.function.defs(inst).iter().any(|def| matches!(def, Operand::Physical(_)));
    let is_opaque = inst.op == Op::Call || matches!(inst.op, Op::Asm(_)) && inst.effect != Effect::None;
    writes_physical || is_opaque || inst.has(Flags::WRITES_EXEC)
}

/// Whether the reload at `point` finds its slots already written at `earlier`.
fn may_come_up(listing: &Listing, point: Point, earlier: Point) -> bool {
    let passed = earlier.until(point);
    let slots = listing.uses(&listing.steps[point]);
    let writes_slot = |step: &Step| listing.defs(step).iter().any(|def| slots.contains(def));
    passed.len() <= MAX_DISTANCE && !listing.steps_in(passed).iter().any(writes_slot)
}
