//! Inserts `s_delay_alu` before each instruction that needs a result which is still on its way.
//!
//! From RDNA 3 on, such an instruction stalls the ALU for all waves. The hint makes its wave stand back instead:
//!
//! ```text
//! v_mul_f32 v0, v1, v2
//! s_delay_alu instid0(VALU_DEP_1)     ; For the last vector instruction.
//! v_add_f32 v0, v0, v3
//! ```
//!
//! A wrong hint costs only time. So the latencies are estimates, and results are not followed along branches.

use smallvec::SmallVec;

use crate::codegen::CodeContext;
use crate::codegen::dataflow::{Edit, apply};
use crate::codegen::units::{is_lane_access, is_transcendental};
use crate::diag::Result;
use crate::isa::{AluDelay, Code, Dependency, DependencyCounter, Flags, Form, Inst, Opcode, Operand, Rate, Reg};

/// The most instructions by which the second hint of an `s_delay_alu` may lie behind its first.
const MAX_SKIP: usize = 5;

pub fn insert_delays(code: &mut Code, context: &CodeContext) -> Result<()> {
    if !Opcode::s_delay_alu.exists_on(context.target.processor) {
        return Ok(());
    }
    let mut pipeline = Pipeline::default();
    for block in &mut code.blocks {
        let mut hints = Hints::default();
        let mut index = 0;
        for issue in block.insts.chunk_by(|first, _| first.form == Form::Dual) {
            let dependencies = pipeline.take_dependencies(issue);
            if !issue[0].verbatim {
                hints.add(index, &dependencies);
            }
            hints.pass(&issue[0]);
            pipeline.issue(issue);
            index += issue.len();
        }
        apply(&hints.into_edits(), &mut block.insts);
    }
    Ok(())
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Unit {
    Scalar,
    Vector,
    Transcendental,
}

impl Unit {
    fn of(inst: &Inst) -> Option<Unit> {
        match inst.opcode.info().format {
            _ if is_transcendental(inst.opcode) => Some(Unit::Transcendental),
            format if format.is_valu() => Some(Unit::Vector),
            format => format.is_salu().then_some(Unit::Scalar),
        }
    }

    /// How many of its instructions back a hint can point.
    fn reach(self) -> u8 {
        match self {
            Unit::Scalar => u8::MAX,
            Unit::Vector => 4,
            Unit::Transcendental => 3,
        }
    }

    /// The cycles from an instruction's issue until its result can be read.
    fn latency(self, inst: &Inst) -> u8 {
        let info = inst.opcode.info();
        match (self, info.rate) {
            (Unit::Scalar, _) if info.has(Flags::READS_MODE) => 4,
            (Unit::Scalar, _) => 2,
            (_, Rate::Double | Rate::DoubleConvert | Rate::DoubleMul) => 38,
            (Unit::Transcendental, _) => 10,
            (_, Rate::Quarter | Rate::IntMul) => 8,
            (_, Rate::Wide) => 6,
            _ => 5,
        }
    }
}

struct PendingResult {
    reg: Reg,
    unit: Unit,
    cycles_left: u8,
    /// The instructions that its unit has issued since, with its own.
    distance: u8,
}

#[derive(Default)]
struct Pipeline {
    /// From the oldest to the newest.
    pending: Vec<PendingResult>,
}

impl Pipeline {
    /// What one issue, of one instruction or a dual, must wait for. A unit finishes in order, so its newest result counts.
    fn take_dependencies(&mut self, issue: &[Inst]) -> SmallVec<[Dependency; 3]> {
        let mut dependencies = SmallVec::new();
        let Some(reader) = Unit::of(&issue[0]) else { return dependencies };
        // `v_writelane_b32` does not need the other lanes.
        let kept = issue[0].operands[0].reg().filter(|_| issue[0].opcode == Opcode::v_writelane_b32);
        let sources = || issue.iter().flat_map(Inst::sources).filter_map(|source| source.reg());
        let is_read = |reg: Reg| Some(reg) != kept && sources().any(|source| source.overlaps(reg));

        // The SALU waits for the VALU's results without stalling other waves.
        let units = [Unit::Transcendental, Unit::Vector, Unit::Scalar];
        for unit in units.into_iter().filter(|&unit| reader != Unit::Scalar || unit == Unit::Scalar) {
            let Some(newest) = self.pending.iter().rfind(|result| result.unit == unit && is_read(result.reg)) else {
                continue;
            };
            dependencies.push(match unit {
                Unit::Transcendental => Dependency::Transcendental(newest.distance),
                Unit::Vector => Dependency::Valu(newest.distance),
                Unit::Scalar => Dependency::SaluCycles(newest.cycles_left),
            });
            let awaited = newest.distance;
            self.pending.retain(|result| result.unit != unit || result.distance < awaited);
        }
        dependencies
    }

    fn issue(&mut self, issue: &[Inst]) {
        let first = &issue[0];
        let drains_valu = first.opcode == Opcode::s_waitcnt_depctr
            && first.operands[0].constant().is_some_and(|bits| DependencyCounter::VA_VDST.get(bits) == 0);
        if drains_valu || is_lane_access(first) || first.opcode.info().has(Flags::CALL | Flags::TERMINATOR) {
            return self.pending.clear();
        }

        let unit = Unit::of(first);
        if let Some(unit) = unit {
            for inst in issue {
                for reg in inst.defs().iter().filter_map(|result| result.reg()).filter(|&reg| reg != Reg::NULL) {
                    self.pending.push(PendingResult { reg, unit, cycles_left: unit.latency(inst), distance: 0 });
                }
            }
        }
        self.pending.retain_mut(|result| {
            result.cycles_left -= 1;
            result.distance += u8::from(Some(result.unit) == unit);
            result.cycles_left > 0 && result.distance <= result.unit.reach()
        });
    }
}

/// The `s_delay_alu`s of a block.
#[derive(Default)]
struct Hints {
    /// Each with the index of the instruction that it precedes.
    delays: Vec<(usize, AluDelay)>,
    /// How many issues lie behind the last, while that has room for a second hint.
    skip: Option<usize>,
}

impl Hints {
    fn add(&mut self, index: usize, dependencies: &[Dependency]) {
        match (dependencies, self.skip, self.delays.last_mut()) {
            ([], ..) => {}
            (&[second], Some(skip @ ..=MAX_SKIP), Some((_, last))) => {
                *last = AluDelay { skip: skip as u8, second, ..*last };
                self.skip = None;
            }
            (&[first], ..) => {
                self.delays.push((index, AluDelay { first, ..AluDelay::default() }));
                self.skip = Some(0);
            }
            (&[first, second, ..], ..) => {
                self.delays.push((index, AluDelay { first, skip: 0, second }));
                self.skip = None;
            }
        }
    }

    fn pass(&mut self, inst: &Inst) {
        // The count would be wrong after a jump, or after a pseudo-instruction that stands for several.
        let is_one_step =
            inst.opcode != Opcode::p_symbol_address && !inst.opcode.info().has(Flags::BRANCH | Flags::CALL);
        self.skip = self.skip.filter(|_| is_one_step).map(|skip| skip + 1);
    }

    fn into_edits(self) -> Vec<Edit> {
        let inst = |delay: AluDelay| Inst::new(Opcode::s_delay_alu, &[Operand::Const(delay.bits())]);
        self.delays.into_iter().map(|(index, delay)| Edit { index, insert: Some(inst(delay)) }).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::insert_delays;
    use crate::codegen::testing::assert_inserts;

    #[test]
    fn puts_two_hints_in_one_instruction() {
        let code = "
            v_mul_f32 v0, v1, v2
            v_rcp_f32 v4, v1
          + s_delay_alu instid0(VALU_DEP_1) | instskip(SKIP_1) | instid1(TRANS32_DEP_1)
            v_add_f32 v0, v0, v3
            s_mov_b32 s0, 1
            v_mov_b32 v5, v4";
        assert_inserts(insert_delays, "gfx1201", code);
    }

    #[test]
    fn counts_a_dual_issue_once() {
        let code = "
            v_mov_b32 v6, 0
            v_dual_mov_b32 v0, 0 :: v_dual_mov_b32 v1, 0
          + s_delay_alu instid0(VALU_DEP_2)
            v_dual_mov_b32 v2, 0 :: v_dual_mov_b32 v3, v6";
        assert_inserts(insert_delays, "gfx1100", code);
    }

    #[test]
    fn needs_none_after_a_memory_access() {
        assert_inserts(insert_delays, "gfx1100", "v_mov_b32 v0, 0\n ds_load_b32 v1, v2\n v_mov_b32 v3, v0");
    }
}
