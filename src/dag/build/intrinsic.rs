//! Finds the lowering of an intrinsic, and has those for inputs, single instructions and control.

use super::Builder;
use super::memory_model::GROUP_BARRIER;
use crate::abi::Inputs;
use crate::abi::calls::RETURN_ADDRESS;
use crate::dag::inst::Operand;
use crate::dag::node::{Node, Pieces, Shape, Unit};
use crate::diag::{Error, Result};
use crate::ir::{AddrSpace, Intrinsic, NamedRegister, Sign, Type, Value};
use crate::isa::{Bank, Condition, Hwreg, Modifiers, Number, Opcode, Opcode::*, Reg};
use crate::mir;
use crate::target::Os;

/// The intrinsics that are one vector instruction on the bits of their operands. One operand more asks for a clamp.
const VECTOR: &[(Intrinsic, Opcode)] = &[
    (Intrinsic::MulHiU24, v_mul_hi_u32_u24),
    (Intrinsic::MulHiI24, v_mul_hi_i32_i24),
    (Intrinsic::Ubfe, v_bfe_u32),
    (Intrinsic::Sbfe, v_bfe_i32),
    (Intrinsic::Sffbh, v_ffbh_i32),
    (Intrinsic::AlignByte, v_alignbyte_b32),
    (Intrinsic::Perm, v_perm_b32),
    (Intrinsic::Lerp, v_lerp_u8),
    (Intrinsic::SadU8, v_sad_u8),
    (Intrinsic::SadHiU8, v_sad_hi_u8),
    (Intrinsic::SadU16, v_sad_u16),
    (Intrinsic::MsadU8, v_msad_u8),
    (Intrinsic::CvtPkI16, v_cvt_pk_i16_i32),
    (Intrinsic::CvtPkU16, v_cvt_pk_u16_u32),
    (Intrinsic::CvtPkNormI16, v_cvt_pknorm_i16_f32),
    (Intrinsic::CvtPkNormU16, v_cvt_pknorm_u16_f32),
    (Intrinsic::CvtPkU8, v_cvt_pk_u8_f32),
    (Intrinsic::CvtOffI4, v_cvt_off_f32_i4),
    (Intrinsic::CubeId, v_cubeid_f32),
    (Intrinsic::CubeSc, v_cubesc_f32),
    (Intrinsic::CubeTc, v_cubetc_f32),
    (Intrinsic::CubeMa, v_cubema_f32),
    (Intrinsic::LogClamp, v_log_clamp_f32),
    (Intrinsic::FDot2, v_dot2_f32_f16),
    (Intrinsic::FDot2Bf16, v_dot2_f32_bf16),
    (Intrinsic::SDot2, v_dot2_i32_i16),
    (Intrinsic::UDot2, v_dot2_u32_u16),
    (Intrinsic::SDot4, v_dot4_i32_i8),
    (Intrinsic::UDot4, v_dot4_u32_u8),
    (Intrinsic::SDot8, v_dot8_i32_i4),
    (Intrinsic::UDot8, v_dot8_u32_u4),
    (Intrinsic::QsadPk, v_qsad_pk_u16_u8),
    (Intrinsic::MqsadPk, v_mqsad_pk_u16_u8),
    (Intrinsic::Mqsad, v_mqsad_u32_u8),
    (Intrinsic::MbcntLo, v_mbcnt_lo_u32_b32),
    (Intrinsic::MbcntHi, v_mbcnt_hi_u32_b32),
];

/// The intrinsics that are one instruction which keeps its place, with at most an immediate operand.
const ORDERED: &[(Intrinsic, Opcode)] = &[
    (Intrinsic::Waitcnt, s_waitcnt),
    (Intrinsic::BarrierWait, s_barrier_wait),
    (Intrinsic::Sleep, s_sleep),
    (Intrinsic::SetPrio, s_setprio),
    (Intrinsic::MemTime, s_memtime),
    (Intrinsic::ReadCycleCounter, s_memtime),
    (Intrinsic::MemRealTime, s_memrealtime),
    (Intrinsic::GetReg, s_getreg_b32),
    (Intrinsic::GetPc, s_getpc_b64),
    (Intrinsic::DcacheInv, s_dcache_inv),
    (Intrinsic::Nop, s_nop),
    (Intrinsic::SetHalt, s_sethalt),
    (Intrinsic::IncPerfLevel, s_incperflevel),
    (Intrinsic::DecPerfLevel, s_decperflevel),
    (Intrinsic::DcacheInvVol, s_dcache_inv_vol),
    (Intrinsic::DcacheWb, s_dcache_wb),
    (Intrinsic::DcacheWbVol, s_dcache_wb_vol),
    (Intrinsic::BufferWbinvl1, buffer_wbinvl1),
    (Intrinsic::BufferWbinvl1Sc, buffer_wbinvl1_sc),
    (Intrinsic::BufferWbinvl1Vol, buffer_wbinvl1_vol),
];

/// The codes of `s_trap` in the amdhsa ABI.
const TRAP: u64 = 2;
const DEBUG_TRAP: u64 = 3;
/// The message that asks for the real-time counter.
const GET_REALTIME: u64 = 131;

/// What the trap handler would do: interrupt the host with the queue's doorbell and the bit that aborts it, and halt.
const ABORT_QUEUE: &str = "s_sendmsg_rtn_b32 s0, sendmsg(MSG_RTN_GET_DOORBELL)
    s_waitcnt lgkmcnt(0)
    s_and_b32 s0, s0, 0x3ff
    s_or_b32 m0, s0, 0x400
    s_sendmsg sendmsg(MSG_INTERRUPT)
    s_sethalt 5
    s_endpgm";

impl Builder<'_, '_> {
    pub(super) fn intrinsic(&mut self, inst: Value, intrinsic: Intrinsic) -> Result<Pieces> {
        if let Some(pieces) = self.integer_intrinsic(inst, intrinsic) {
            return Ok(pieces);
        }
        if let Some(pieces) = self.matrix_intrinsic(inst, intrinsic)? {
            return Ok(pieces);
        }
        if let Some(pieces) = self.float_intrinsic(inst, intrinsic)? {
            return Ok(pieces);
        }
        if let Some(pieces) = self.wave_intrinsic(inst, intrinsic)? {
            return Ok(pieces);
        }
        if let Some(pieces) = self.data_share_intrinsic(inst, intrinsic)? {
            return Ok(pieces);
        }
        if let Some(pieces) = self.clock_intrinsic(intrinsic) {
            return Ok(pieces);
        }
        if let Some(pieces) = self.listed_intrinsic(inst, intrinsic)? {
            return Ok(pieces);
        }
        if let Some(node) = self.query_intrinsic(inst, intrinsic)? {
            return Ok(self.split(node));
        }
        match intrinsic {
            Intrinsic::MulU24 if !self.body.ty(inst).is_vector() => Ok(self.mul24(inst, Sign::Unsigned)),
            Intrinsic::MulI24 if !self.body.ty(inst).is_vector() => Ok(self.mul24(inst, Sign::Signed)),
            Intrinsic::CvtFromFp8 => self.widen_small_floats(inst, v_cvt_f32_fp8, 8),
            Intrinsic::CvtFromBf8 => self.widen_small_floats(inst, v_cvt_f32_bf8, 8),
            Intrinsic::SendMsgRtn => self.ask_by_message(inst),
            Intrinsic::CvtPkFromFp8 => self.widen_small_floats(inst, v_cvt_pk_f32_fp8, 16),
            Intrinsic::CvtPkFromBf8 => self.widen_small_floats(inst, v_cvt_pk_f32_bf8, 16),
            Intrinsic::CvtPkToFp8 => self.narrow_to_small_floats(inst, v_cvt_pk_fp8_f32),
            Intrinsic::CvtPkToBf8 => self.narrow_to_small_floats(inst, v_cvt_pk_bf8_f32),
            _ => {
                self.void_intrinsic(inst, intrinsic)?;
                Ok(Pieces::new())
            }
        }
    }

    /// Refuses an opcode that the processor does not have.
    pub(super) fn require(&self, opcode: Opcode) -> Result<Opcode> {
        if self.has(opcode) {
            return Ok(opcode);
        }
        Err(self.missing_instruction(&opcode.info().name))
    }

    pub(super) fn missing_instruction(&self, name: &str) -> Error {
        let processor = self.dag.target.processor.name;
        Error::plain(format!("this needs the instruction {name}, which {processor} does not have"))
    }

    /// `None` if the intrinsic is in neither [`VECTOR`] nor [`ORDERED`].
    fn listed_intrinsic(&mut self, inst: Value, intrinsic: Intrinsic) -> Result<Option<Pieces>> {
        let ty = self.body.ty(inst);
        let fills_result = |opcode: Opcode| 32 * u32::from(opcode.info().operands[0].width) == ty.bits();
        if let Some(&(_, opcode)) = VECTOR.iter().find(|&&(listed, opcode)| listed == intrinsic && fills_result(opcode))
        {
            return Ok(Some(self.vector_instruction(inst, self.require(opcode)?)));
        }
        if let Some(&(_, opcode)) = ORDERED.iter().find(|&&(listed, _)| listed == intrinsic) {
            let operands = 0..self.body.operands(inst).len();
            let sources: Vec<_> = operands.map(|index| self.immediate_field(inst, index)).collect();
            return Ok(Some(self.ordered_instruction(self.require(opcode)?, ty, &sources)));
        }
        Ok(None)
    }

    /// The clocks of the processors that have no instruction of their own for them. `None` for any other.
    fn clock_intrinsic(&mut self, intrinsic: Intrinsic) -> Option<Pieces> {
        match intrinsic {
            _ if self.has(s_memtime) => None,
            Intrinsic::ReadCycleCounter => Some(self.shader_cycles()),
            Intrinsic::MemRealTime => {
                Some(self.ordered_instruction(s_sendmsg_rtn_b64, Type::I64, &[Operand::Imm(GET_REALTIME)]))
            }
            _ => None,
        }
    }

    fn shader_cycles(&mut self) -> Pieces {
        let zero = self.dag.int(0);
        let is_wide = self.dag.target.processor.has_wide_cycle_counter;
        let mut read =
            |field: Hwreg| self.ordered_instruction(s_getreg_b32, Type::I32, &[Operand::Imm(field.bits())])[0];
        let [low_field, high_field] = Hwreg::SHADER_CYCLES;
        if !is_wide {
            return Pieces::from_slice(&[read(Hwreg { size: 20, ..low_field }), zero]);
        }
        // If the low dword has wrapped between two reads of the high one, it was 0 at some time between them.
        let [before, low, high] = [high_field, low_field, high_field].map(read);
        let is_steady = self.dag.compare(Condition::Eq, Number::U32, before, high);
        Pieces::from_slice(&[self.dag.select(is_steady, low, zero), high])
    }

    /// An operand as the 16-bit field of a scalar instruction.
    fn immediate_field(&self, inst: Value, index: usize) -> Operand {
        Operand::Imm(self.immediate(inst, index) & 0xffff)
    }

    fn vector_instruction(&mut self, inst: Value, opcode: Opcode) -> Pieces {
        let (sources, rest) = self.body.operands(inst).split_at(opcode.info().sources().len());
        let mut args = Pieces::new();
        for &source in sources {
            args.push(self.bits_as_node(source));
        }
        let clamps = rest.first().is_some_and(|&flag| self.body.int(flag) == Some(1));
        let node = if clamps { self.dag.clamped(opcode, &args) } else { self.dag.vector(opcode, &args) };
        let dwords = self.dag.parts(node);
        self.unpack_bits(&dwords, self.body.ty(inst))
    }

    /// A vector instruction with modifiers of its own, whose result is that of `inst`.
    pub(super) fn modified_instruction(
        &mut self,
        inst: Value,
        opcode: Opcode,
        sources: &[Operand],
        modifiers: Modifiers,
    ) -> Pieces {
        let result = self.dag.temporary(Shape::Dwords(opcode.info().operands[0].width), Unit::Vector);
        let plain = self.dag.inst(opcode, &[result.into()], sources);
        self.dag.add_inst(mir::Inst { modifiers, ..plain });
        let dwords = self.dag.parts(result);
        self.unpack_bits(&dwords, self.body.ty(inst))
    }

    /// Converts the 8-bit floats in one part of a dword, which has this many bits.
    fn widen_small_floats(&mut self, inst: Value, opcode: Opcode, part_bits: u32) -> Result<Pieces> {
        let [dword, _] = self.operand_nodes(inst);
        let part = self.dag.lshr(dword, (self.immediate(inst, 1) as u32).wrapping_mul(part_bits) % 32);
        Ok(self.modified_instruction(inst, self.require(opcode)?, &[part.into()], Modifiers::NONE))
    }

    /// Puts two 8-bit floats in one half of the third operand.
    fn narrow_to_small_floats(&mut self, inst: Value, opcode: Opcode) -> Result<Pieces> {
        let [low, high, old, _] = self.operand_nodes(inst);
        let op_sel = if self.immediate(inst, 3) != 0 { Modifiers::OP_SEL_RESULT } else { 0 };
        let sources = [low, high, old].map(Operand::from);
        Ok(self.modified_instruction(inst, self.require(opcode)?, &sources, Modifiers { op_sel, ..Modifiers::NONE }))
    }

    /// Adds a scalar instruction that keeps its place, and gives its result of the type `ty`.
    fn ordered_instruction(&mut self, opcode: Opcode, ty: Type, sources: &[Operand]) -> Pieces {
        if ty == Type::Void {
            self.memory_barrier(opcode, sources);
            return Pieces::new();
        }
        let result = self.dag.temporary(Shape::Dwords(self.piece_count(ty) as u8), Unit::Scalar);
        self.dag.add_ordered(opcode, &[result.into()], sources);
        self.dag.parts(result)
    }

    pub(super) fn read_register(&mut self, register: NamedRegister, ty: Type) -> Result<Pieces> {
        let name = register.name();
        match Reg::named(name) {
            Some(reg) if ty == Type::Int(32 * u32::from(reg.width())) && reg.exists_on(self.dag.target.processor) => {
                let opcode = if reg.width() == 2 { s_mov_b64 } else { s_mov_b32 };
                Ok(self.ordered_instruction(opcode, ty, &[Operand::Physical(reg)]))
            }
            _ => Err(Error::plain(format!("there is no register '{name}' of this type on this processor"))),
        }
    }

    /// The intrinsics that ask about the dispatch, the wave or an address. `None` for any other.
    fn query_intrinsic(&mut self, inst: Value, intrinsic: Intrinsic) -> Result<Option<Node>> {
        use Intrinsic::*;
        let has_no_os = self.dag.target.os == Os::None;
        let index_from = |first: Intrinsic| intrinsic as usize - first as usize;
        Ok(Some(match intrinsic {
            WorkitemIdX | WorkitemIdY | WorkitemIdZ => self.work_item_id(index_from(WorkitemIdX)),
            WorkgroupIdX | WorkgroupIdY | WorkgroupIdZ => self.input(Inputs::GROUPS[index_from(WorkgroupIdX)]),
            WaveId if self.dag.target.processor.has_architected_sgprs => self.wave_id(),
            DispatchPtr | QueuePtr if has_no_os => {
                let message = format!("llvm.{} needs a runtime, and the triple names no OS", intrinsic.name());
                return Err(Error::plain(message).with_help("pass -mtriple=amdgcn-amd-amdhsa"));
            }
            DispatchPtr => self.input(Inputs::DISPATCH),
            DispatchId => self.input(Inputs::DISPATCH_ID),
            QueuePtr => self.input(Inputs::QUEUE),
            KernargSegmentPtr => self.input(Inputs::KERNARG),
            ImplicitArgPtr => self.input(Inputs::HIDDEN_ARGS),
            GroupStaticSize => self.dag.int(self.context.lds.size(self.context.id)),
            WavefrontSize => self.dag.int(self.dag.wave().lanes),
            // With no OS, the sizes of the grid are the first dwords of a kernel's argument segment.
            _ if (NGroupsX..=LocalSizeZ).contains(&intrinsic) && has_no_os && self.function.is_kernel() => {
                let segment = self.input(Inputs::KERNARG);
                self.load_constant(segment, 4 * index_from(NGroupsX) as u64, Type::I32)[0]
            }
            ReturnAddress if self.function.is_kernel() || self.immediate(inst, 0) != 0 => self.dag.int64(0),
            ReturnAddress => self.live_in(RETURN_ADDRESS),
            IsShared => self.is_in_aperture(inst, AddrSpace::Local),
            IsPrivate => self.is_in_aperture(inst, AddrSpace::Private),
            StackSave if self.body.ty(inst) == Type::Ptr(AddrSpace::Private) => self.stack_top(),
            _ => return Ok(None),
        }))
    }

    fn is_in_aperture(&mut self, inst: Value, space: AddrSpace) -> Node {
        if !self.dag.target.processor.has_flat {
            return self.dag.boolean(false);
        }
        let high = self.operand_pieces(inst, 0)[1];
        let aperture = self.aperture(space);
        self.dag.compare(Condition::Eq, Number::U32, high, aperture)
    }

    /// An ordinary product of extended factors, in which selection finds the 24-bit multiplier again.
    fn mul24(&mut self, inst: Value, sign: Sign) -> Pieces {
        let [a, b] = self.operand_nodes(inst);
        let a = self.dag.extend(a, 24, sign);
        let b = self.dag.extend(b, 24, sign);
        let product = self.dag.mul_wide(a, b, sign);
        let product = self.dag.parts(product);
        self.resize(&product, 64, self.body.ty(inst).bits(), sign)
    }

    /// The intrinsics with no result. Any other that gets here is refused.
    fn void_intrinsic(&mut self, inst: Value, intrinsic: Intrinsic) -> Result<()> {
        use Intrinsic::*;
        let has_trap_handler = self.dag.target.os == Os::AmdHsa;
        match intrinsic {
            // The lanes of one wave run in step, so only the order of their accesses matters.
            WaveBarrier => self.wait_for(&[]),
            SchedBarrier => self.scheduling_barrier(inst),
            SchedGroupBarrier => self.scheduling_group(inst),
            IglpOpt => self.scheduling_strategy(inst),
            Barrier if self.group_is_one_wave() => self.wait_for(&[]),
            Barrier => self.group_barrier(),
            BarrierSignal if self.immediate(inst, 0) as i32 == GROUP_BARRIER => {
                self.memory_barrier(self.require(s_barrier_signal)?, &[Operand::Imm(self.immediate(inst, 0))]);
            }
            SetReg => self.set_hardware_register(inst),
            SendMsg => self.send_message(inst, s_sendmsg),
            SendMsgHalt => self.send_message(inst, s_sendmsghalt),
            TraceData => {
                let [data] = self.operand_nodes(inst);
                self.set_m0(data);
                self.memory_barrier(s_ttracedata, &[]);
            }
            Trap if has_trap_handler => self.trap(),
            Trap | EndPgm => self.verbatim("s_endpgm".into(), &[]),
            DebugTrap if has_trap_handler => self.memory_barrier(s_trap, &[Operand::Imm(DEBUG_TRAP)]),
            DebugTrap => {}
            StackRestore if !self.mir.frame.has_dynamic_allocas => {}
            StackRestore => self.restore_stack(self.body.operand(inst, 0))?,
            _ => {
                return Err(Error::plain(format!("llvm.{} is not supported on this type or target", intrinsic.name())));
            }
        }
        Ok(())
    }

    fn group_is_one_wave(&self) -> bool {
        self.function.is_kernel() && self.function.max_group_size() <= self.dag.wave().lanes
    }

    fn set_hardware_register(&mut self, inst: Value) {
        self.dag.first_in_mode = self.dag.nodes.next_key();
        let [_, value] = self.operand_nodes(inst);
        let field = self.immediate_field(inst, 0);
        match self.dag.as_const(value) {
            Some(bits) => self.memory_barrier(s_setreg_imm32_b32, &[field, Operand::Imm(bits.into())]),
            None => {
                let scalar = self.dag.scalar_copy(value);
                self.memory_barrier(s_setreg_b32, &[field, scalar.into()]);
            }
        }
    }

    fn send_message(&mut self, inst: Value, opcode: Opcode) {
        let [_, payload] = self.operand_nodes(inst);
        self.set_m0(payload);
        self.memory_barrier(opcode, &[self.immediate_field(inst, 0)]);
    }

    fn ask_by_message(&mut self, inst: Value) -> Result<Pieces> {
        let ty = self.body.ty(inst);
        let opcode = match ty.bits() {
            32 => s_sendmsg_rtn_b32,
            64 => s_sendmsg_rtn_b64,
            _ => return Err(Error::plain("the answer to a message has 32 or 64 bits")),
        };
        Ok(self.ordered_instruction(self.require(opcode)?, ty, &[self.immediate_field(inst, 0)]))
    }

    fn trap(&mut self) {
        if self.dag.target.processor.ignored_trap_bug {
            return self.verbatim(format!("s_trap {TRAP}\n{ABORT_QUEUE}"), &[]);
        }
        if self.dag.target.processor.has_aperture_regs {
            return self.memory_barrier(s_trap, &[Operand::Imm(TRAP)]);
        }
        // The older handler wants the queue in s[0:1]. The wave ends here, so the allocator need not know.
        let queue = self.queue();
        self.verbatim(format!("s_mov_b64 s[0:1], $0\ns_trap {TRAP}"), &[Operand::InBank(queue, Bank::Scalar)]);
    }

    /// Adds, as inline assembly, instructions that must stay together or that end the wave within a block.
    fn verbatim(&mut self, template: String, sources: &[Operand]) {
        let op = mir::Op::Asm(self.mir.asms.push(mir::Asm::new(template, self.function.span)));
        self.dag.add_ordered_pseudo(op, &[], sources);
    }
}
