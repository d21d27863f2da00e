//! The intrinsics that look across the lanes of a wave. They depend on exec, so no two of them merge.

use super::{Builder, float};
use crate::dag::machine::{Machine, Operand};
use crate::dag::node::{Kind, Node, Pieces, Unit};
use crate::diag::{Error, Result};
use crate::ir::{FloatPredicate, IntPredicate, Intrinsic, Value};
use crate::isa::{Condition, Dpp, Modifiers, Number, Opcode, Opcode::*, Reg};

/// `llvm.amdgcn.icmp` numbers its predicates from here.
const FIRST_INT_PREDICATE: u64 = 32;

impl Builder<'_, '_> {
    /// The active lanes in which a boolean holds, as a pair.
    pub(super) fn ballot(&mut self, holds: Node) -> Node {
        let lanes = self.dag.temporary(Kind::PAIR, Unit::Scalar);
        self.dag.selected(Machine::new(s_and_b64, &[lanes.into()], &[holds.into(), Operand::Physical(Reg::EXEC)]));
        lanes
    }

    fn cross_lane(&mut self, opcode: Opcode, unit: Unit, sources: &[Node], modifiers: Modifiers) -> Node {
        let (result, sources): (_, Vec<_>) =
            (self.dag.temporary(Kind::DWORD, unit), sources.iter().copied().map(Operand::from).collect());
        self.dag.selected(Machine::new(opcode, &[result.into()], &sources).with_modifiers(modifiers));
        result
    }

    /// Applies an operation to each dword of the operands at these places, which have the result's type.
    fn dwordwise<const N: usize>(
        &mut self,
        inst: Value,
        places: [usize; N],
        mut operation: impl FnMut(&mut Self, [Node; N]) -> Node,
    ) -> Result<Pieces> {
        let ty = self.body.ty(inst);
        if ty.is_aggregate() {
            return Err(Error::plain("an aggregate cannot move across lanes"));
        }
        let dwords = places.map(|place| {
            let pieces = self.pieces(self.body.operand(inst, place));
            self.pack_bits(&pieces, ty)
        });
        let results: Pieces =
            (0..dwords[0].len()).map(|index| operation(self, dwords.each_ref().map(|dwords| dwords[index]))).collect();
        Ok(self.unpack_bits(&results, ty))
    }

    /// `None` if the intrinsic is not of this kind.
    pub(super) fn wave_intrinsic(&mut self, inst: Value, intrinsic: Intrinsic) -> Result<Option<Pieces>> {
        use Intrinsic::*;
        let none = Modifiers::NONE;
        let pieces = match intrinsic {
            Ballot | WaveICmp | WaveFCmp => {
                let holds = if intrinsic == Ballot { self.nodes::<1>(inst)[0] } else { self.wave_compare(inst)? };
                let lanes = self.ballot(holds);
                let lanes = self.dag.parts(lanes);
                self.resize(&lanes, 64, self.body.ty(inst).bits(), false)
            }
            ReadFirstLane | ReadLane => {
                let lane = self.body.operands(inst).get(1).map(|&lane| self.node(lane));
                self.dwordwise(inst, [0], |this, [dword]| match lane {
                    _ if !this.dag.is_vector(dword) => dword,
                    Some(lane) => this.cross_lane(v_readlane_b32, Unit::Scalar, &[dword, lane], none),
                    None => this.cross_lane(v_readfirstlane_b32, Unit::Scalar, &[dword], none),
                })?
            }
            // `v_writelane` would also write an inactive lane, where the register may hold another value.
            WriteLane => {
                let lane = self.node(self.body.operand(inst, 1));
                let (lane, all, zero) = (self.dag.mask(lane, 63), self.dag.int(u32::MAX), self.dag.int(0));
                let own = [v_mbcnt_lo_u32_b32, v_mbcnt_hi_u32_b32]
                    .into_iter()
                    .fold(zero, |below, opcode| self.dag.vector(opcode, &[all, below]));
                let is_own = self.dag.compare(Condition::Eq, Number::U32, own, lane);
                self.dwordwise(inst, [0, 2], |this, [new, old]| this.dag.select(is_own, new, old))?
            }
            DsPermute | DsBpermute => {
                let opcode = self.require(if intrinsic == DsPermute { ds_permute_b32 } else { ds_bpermute_b32 })?;
                self.dwordwise(inst, [0, 1], |this, sources| this.cross_lane(opcode, Unit::Vector, &sources, none))?
            }
            DsSwizzle => {
                let modifiers = Modifiers { offset: (self.immediate(inst, 1) & 0xffff) as i32, ..none };
                self.dwordwise(inst, [0], |this, source| {
                    this.cross_lane(ds_swizzle_b32, Unit::Vector, &source, modifiers)
                })?
            }
            MovDpp | UpdateDpp => {
                let (opcode, source) = (self.require(v_mov_b32_dpp)?, usize::from(intrinsic == UpdateDpp));
                let [control, rows, banks, bound] = [1, 2, 3, 4].map(|index| self.immediate(inst, source + index));
                let Some(control) = u16::try_from(control).ok().filter(|&control| Dpp::is_valid_control(control))
                else {
                    return Err(Error::plain(format!("{control:#x} is not a DPP control of gfx8 or gfx9")));
                };
                let dpp =
                    Dpp { control, row_mask: rows as u8 & 15, bank_mask: banks as u8 & 15, bound_ctrl: bound != 0 };
                self.dwordwise(inst, [source, 0], |this, sources| {
                    this.cross_lane(opcode, Unit::Vector, &sources, Modifiers { dpp, ..none })
                })?
            }
            _ => return Ok(None),
        };
        Ok(Some(pieces))
    }

    fn wave_compare(&mut self, inst: Value) -> Result<Node> {
        let [a, b] = self.body.first_operands(inst);
        let (ty, number) = (self.body.ty(a), self.immediate(inst, 2));
        if !ty.is_scalar() {
            return Err(Error::plain("only scalars can be compared across a wave"));
        }
        // A number that is no predicate of the type gives an undefined result.
        if ty.is_float() {
            let predicate = FloatPredicate::ALL.get(number as usize).unwrap_or(&FloatPredicate::ALL[0]);
            let [a, b] = self.nodes(inst);
            return Ok(self.dag.fcompare(float::condition(*predicate), float::format_of(ty), a, b));
        }
        let predicate =
            IntPredicate::ALL.get(number.wrapping_sub(FIRST_INT_PREDICATE) as usize).unwrap_or(&IntPredicate::Eq);
        let (a, b) = (self.pieces(a), self.pieces(b));
        Ok(self.compare(*predicate, ty.bits(), &a, &b))
    }
}
