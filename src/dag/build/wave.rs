//! The intrinsics that look across the lanes of a wave. They depend on exec, so no two of them are one node.

use smallvec::SmallVec;

use super::{Builder, float};
use crate::dag::inst::Operand;
use crate::dag::node::{Node, Pieces, Shape, Unit};
use crate::diag::{Error, Result};
use crate::ir::{FloatPredicate, IntPredicate, Intrinsic, Sign, Value};
use crate::isa::{Condition, Dpp, Dpp8, Modifiers, Number, Opcode, Opcode::*};
use crate::mir::Inst;

/// `llvm.amdgcn.icmp` numbers its predicates from here.
const FIRST_INT_PREDICATE: u64 = 32;

impl Builder<'_, '_> {
    /// `None` if the intrinsic is not of this kind.
    pub(super) fn wave_intrinsic(&mut self, inst: Value, intrinsic: Intrinsic) -> Result<Option<Pieces>> {
        use Intrinsic::*;
        Ok(Some(match intrinsic {
            Ballot => {
                let [holds] = self.operand_nodes(inst);
                self.ballot_as_result(inst, holds)
            }
            InverseBallot => self.inverse_ballot(inst),
            // A copy is a node of its own, through which no rule sees.
            ArithmeticFence => self.dwordwise(inst, [0], |this, [dword]| {
                this.cross_lane(v_mov_b32, Unit::Vector, &[dword], Modifiers::NONE)
            })?,
            WaveICmp | WaveFCmp => {
                let holds = self.wave_compare(inst)?;
                self.ballot_as_result(inst, holds)
            }
            ReadFirstLane => {
                self.dwordwise(inst, [0], |this, [dword]| this.read_lane(v_readfirstlane_b32, &[dword]))?
            }
            ReadLane => {
                let lane = self.node(self.body.operand(inst, 1));
                self.dwordwise(inst, [0], |this, [dword]| this.read_lane(v_readlane_b32, &[dword, lane]))?
            }
            WriteLane => self.write_lane(inst)?,
            DsPermute => self.move_lanes(inst, ds_permute_b32, [0, 1], Modifiers::NONE)?,
            DsBpermute => self.move_lanes(inst, ds_bpermute_b32, [0, 1], Modifiers::NONE)?,
            WaveShuffle => self.shuffle(inst)?,
            WholeQuadMask => self.mask_operation(inst, &[s_wqm_b32, s_wqm_b64])?,
            QuadMask => self.mask_operation(inst, &[s_quadmask_b32, s_quadmask_b64])?,
            BitReplicate => self.mask_operation(inst, &[s_bitreplicate_b64_b32])?,
            DsSwizzle => {
                let pattern = (self.immediate(inst, 1) & 0xffff) as i32;
                self.move_lanes(inst, ds_swizzle_b32, [0], Modifiers { offset: pattern, ..Modifiers::NONE })?
            }
            MovDpp => self.dpp_move(inst, 0)?,
            UpdateDpp => self.dpp_move(inst, 1)?,
            MovDpp8 => self.dpp8_move(inst)?,
            PermLane16 => self.permute_rows(inst, v_permlane16_b32)?,
            PermLaneX16 => self.permute_rows(inst, v_permlanex16_b32)?,
            // In a narrow wave the instruction would not even copy.
            PermLane64 if self.has(v_permlane64_b32) && self.dag.wave().lanes == 32 => self.operand_pieces(inst, 0),
            PermLane64 => self.move_lanes(inst, v_permlane64_b32, [0], Modifiers::NONE)?,
            _ => return Ok(None),
        }))
    }

    /// The dwords of the mask of the active lanes in which a boolean holds.
    pub(super) fn ballot(&mut self, holds: Node) -> Pieces {
        let wave = self.dag.wave();
        let lanes = self.dag.temporary(Shape::Dwords(wave.mask_dwords), Unit::Scalar);
        self.dag.add_pure(wave.and, &[lanes.into()], &[holds.into(), Operand::Physical(wave.exec)]);
        self.dag.parts(lanes)
    }

    fn ballot_as_result(&mut self, inst: Value, holds: Node) -> Pieces {
        let lanes = self.ballot(holds);
        self.resize(&lanes, self.dag.wave().lanes, self.body.ty(inst).bits(), Sign::Unsigned)
    }

    /// A boolean is a lane mask already, so this only copies the mask.
    fn inverse_ballot(&mut self, inst: Value) -> Pieces {
        let wave = self.dag.wave();
        let pieces = self.operand_pieces(inst, 0);
        let mut dwords = self.resize(&pieces, self.operand_type(inst, 0).bits(), wave.lanes, Sign::Unsigned);
        for dword in &mut dwords {
            *dword = self.read_lane(v_readfirstlane_b32, &[*dword]);
        }
        let mask = self.dag.tuple(&dwords);
        let holds = self.dag.temporary(Shape::Bool, Unit::Vector);
        self.dag.add_pure(wave.and, &[holds.into()], &[mask.into(), Operand::Physical(wave.exec)]);
        Pieces::from_elem(holds, 1)
    }

    /// The compare of `llvm.amdgcn.icmp` or `fcmp`. A number that is no predicate gives an undefined result.
    fn wave_compare(&mut self, inst: Value) -> Result<Node> {
        let ty = self.operand_type(inst, 0);
        if !ty.is_scalar() {
            return Err(Error::plain("only scalars can be compared across a wave"));
        }
        let number = self.immediate(inst, 2);
        if ty.is_float() {
            let predicate = *FloatPredicate::ALL.get(number as usize).unwrap_or(&FloatPredicate::ALL[0]);
            let [a, b] = self.operand_nodes(inst);
            return Ok(self.dag.fcompare(float::condition(predicate), float::format_of(ty), a, b));
        }
        let index = number.wrapping_sub(FIRST_INT_PREDICATE) as usize;
        let predicate = *IntPredicate::ALL.get(index).unwrap_or(&IntPredicate::Eq);
        let a = self.operand_pieces(inst, 0);
        let b = self.operand_pieces(inst, 1);
        Ok(self.compare(predicate, ty.bits(), &a, &b))
    }

    /// Reads one lane of the first source. A dword in an SGPR is the same in every lane.
    fn read_lane(&mut self, opcode: Opcode, sources: &[Node]) -> Node {
        if !self.dag.is_vector(sources[0]) {
            return sources[0];
        }
        self.cross_lane(opcode, Unit::Scalar, sources, Modifiers::NONE)
    }

    /// `writelane(new, n, old)  =>  lane id == n ? new : old`
    ///
    /// `v_writelane` would also write an inactive lane, where the register may hold another value.
    fn write_lane(&mut self, inst: Value) -> Result<Pieces> {
        let lane = self.node(self.body.operand(inst, 1));
        let lane = self.dag.and_const(lane, self.dag.wave().lanes - 1);
        let own = self.lane_id();
        let is_own = self.dag.compare(Condition::Eq, Number::U32, own, lane);
        self.dwordwise(inst, [0, 2], |this, [new, old]| this.dag.select(is_own, new, old))
    }

    /// `shuffle(x, lane)  =>  ds_bpermute(4 * lane, x)`
    fn shuffle(&mut self, inst: Value) -> Result<Pieces> {
        let opcode = self.require(ds_bpermute_b32)?;
        if self.dag.target.processor.permute_reach() < self.dag.wave().lanes {
            return Err(Error::plain("this processor cannot shuffle between the halves of a wave of 64 lanes"));
        }
        let lane = self.node(self.body.operand(inst, 1));
        let address = self.dag.shl(lane, 2);
        self.dwordwise(inst, [0], |this, [dword]| {
            this.cross_lane(opcode, Unit::Vector, &[address, dword], Modifiers::NONE)
        })
    }

    /// A scalar instruction on the first active lane's operand: that one of `opcodes` whose result has the right width.
    fn mask_operation(&mut self, inst: Value, opcodes: &[Opcode]) -> Result<Pieces> {
        let width = |opcode: Opcode| opcode.info().operands[0].width;
        let Some(&opcode) = opcodes.iter().find(|&&opcode| 32 * u32::from(width(opcode)) == self.body.ty(inst).bits())
        else {
            return Err(Error::plain("a lane mask has 32 or 64 bits"));
        };
        let [mask] = self.operand_nodes(inst);
        let result = self.dag.temporary(Shape::Dwords(width(opcode)), Unit::Scalar);
        self.dag.add_pure(self.require(opcode)?, &[result.into()], &[mask.into()]);
        Ok(self.dag.parts(result))
    }

    /// Each lane's number, as the count of the lanes below it.
    fn lane_id(&mut self) -> Node {
        let all = self.dag.int(u32::MAX);
        let mut below = self.dag.int(0);
        for &opcode in &[v_mbcnt_lo_u32_b32, v_mbcnt_hi_u32_b32][..self.dag.wave().mask_dwords.into()] {
            below = self.dag.vector(opcode, &[all, below]);
        }
        below
    }

    /// A DPP move of the operand `source`, which the four controls follow. Operand 0 fills the lanes that get nothing.
    fn dpp_move(&mut self, inst: Value, source: usize) -> Result<Pieces> {
        let opcode = self.require(v_mov_b32_dpp)?;
        let controls = [1, 2, 3, 4].map(|index| self.immediate(inst, source + index));
        let Some(dpp) = Dpp::from_arguments(controls, self.dag.target.processor) else {
            return Err(Error::plain(format!("{:#x} is not a DPP control of this processor", controls[0])));
        };
        if dpp.row_mask == 0 {
            return Ok(self.operand_pieces(inst, 0));
        }
        self.dwordwise(inst, [source, 0], |this, [source, mut old]| {
            // With `bound_ctrl`, a lane that has no source gets zero. Then only the masks leave a lane its old value.
            let mut dpp = dpp;
            if dpp.row_mask & dpp.bank_mask == 0xf && (dpp.bound_ctrl || this.dag.is_zero(old)) {
                dpp.bound_ctrl = true;
                old = this.dag.undef();
            }
            this.cross_lane(opcode, Unit::Vector, &[source, old], Modifiers { dpp, ..Modifiers::NONE })
        })
    }

    fn dpp8_move(&mut self, inst: Value) -> Result<Pieces> {
        if !self.dag.target.processor.has_dpp8 {
            return Err(self.missing_instruction("v_mov_b32 with dpp8"));
        }
        let dpp8 = Dpp8::from_bits(self.immediate(inst, 1) as u32);
        self.move_lanes(inst, v_mov_b32_dpp, [0, 0], Modifiers { dpp8, ..Modifiers::NONE })
    }

    /// `permlane16` or `permlanex16`, whose `op_sel` holds `fi` and `bound_ctrl`.
    fn permute_rows(&mut self, inst: Value, opcode: Opcode) -> Result<Pieces> {
        self.require(opcode)?;
        let [low, high] = [2, 3].map(|index| self.node(self.body.operand(inst, index)));
        let op_sel = (self.immediate(inst, 4) | self.immediate(inst, 5) << 1) as u8;
        self.dwordwise(inst, [0, 1], |this, [old, source]| {
            this.cross_lane(opcode, Unit::Vector, &[source, low, high, old], Modifiers { op_sel, ..Modifiers::NONE })
        })
    }

    /// Applies an instruction that moves data between lanes to each dword of the operands with these indices.
    fn move_lanes<const N: usize>(
        &mut self,
        inst: Value,
        opcode: Opcode,
        operands: [usize; N],
        modifiers: Modifiers,
    ) -> Result<Pieces> {
        self.require(opcode)?;
        self.dwordwise(inst, operands, |this, sources| this.cross_lane(opcode, Unit::Vector, &sources, modifiers))
    }

    fn cross_lane(&mut self, opcode: Opcode, unit: Unit, sources: &[Node], modifiers: Modifiers) -> Node {
        let result = self.dag.temporary(Shape::DWORD, unit);
        let sources: SmallVec<[Operand; 2]> = sources.iter().copied().map(Operand::from).collect();
        let inst = self.dag.inst(opcode, &[result.into()], &sources);
        self.dag.add_inst(Inst { modifiers, ..inst });
        result
    }

    /// Applies an operation to each dword of the operands with these indices, which have the result's type.
    fn dwordwise<const N: usize>(
        &mut self,
        inst: Value,
        operands: [usize; N],
        mut operation: impl FnMut(&mut Self, [Node; N]) -> Node,
    ) -> Result<Pieces> {
        let ty = self.body.ty(inst);
        if ty.is_aggregate() {
            return Err(Error::plain("an aggregate cannot move across lanes"));
        }
        let mut dwords: [Pieces; N] = std::array::from_fn(|_| Pieces::new());
        for (dwords, index) in dwords.iter_mut().zip(operands) {
            let pieces = self.operand_pieces(inst, index);
            *dwords = self.pack_bits(&pieces, ty);
        }

        let mut results = Pieces::new();
        for index in 0..dwords[0].len() {
            let sources = dwords.each_ref().map(|dwords| dwords[index]);
            results.push(operation(self, sources));
        }
        Ok(self.unpack_bits(&results, ty))
    }
}
