//! The intrinsics that are neither arithmetic nor across lanes: inputs, plain instructions, buffers and control.

use smallvec::smallvec;

use super::Builder;
use crate::abi::Inputs;
use crate::abi::calls::RETURN_ADDRESS;
use crate::dag::machine::{Machine, Operand};
use crate::dag::node::{Kind, Op as Do, Pieces, Shift, Unit};
use crate::diag::{Error, Result};
use crate::ir::{AddrSpace, Intrinsic, NamedRegister, Scope, Type, Value};
use crate::isa::{Access, AccessKind, Condition, Format, Modifiers, Number, Opcode, Opcode::*, Processor, Reg};
use crate::mir::{self, Bank, Effect};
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

/// Those that are one instruction which keeps its place, with at most an immediate operand.
const ORDERED: &[(Intrinsic, Opcode)] = &[
    (Intrinsic::Waitcnt, s_waitcnt),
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
    (Intrinsic::BufferWbinvl1Vol, buffer_wbinvl1_vol),
];

/// The bit of a buffer intrinsic's last argument that makes it volatile.
const VOLATILE_BUFFER_ACCESS: u64 = 1 << 31;

/// The codes of `s_trap` in the amdhsa ABI.
const TRAP: u64 = 2;
const DEBUG_TRAP: u64 = 3;

impl Builder<'_, '_> {
    pub(super) fn require(&self, opcode: Opcode) -> Result<Opcode> {
        let processor = self.dag.target.processor;
        let message =
            || format!("this needs the instruction {}, which {} does not have", opcode.info().name, processor.name);
        if opcode.exists_on(processor) { Ok(opcode) } else { Err(Error::plain(message())) }
    }

    pub(super) fn intrinsic(&mut self, inst: Value, intrinsic: Intrinsic) -> Result<Pieces> {
        use Intrinsic::*;
        if let Some(pieces) = self.integer_intrinsic(inst, intrinsic) {
            return Ok(pieces);
        }
        if let Some(pieces) = self.float_intrinsic(inst, intrinsic)? {
            return Ok(pieces);
        }
        if let Some(pieces) = self.wave_intrinsic(inst, intrinsic)? {
            return Ok(pieces);
        }
        let ty = self.body.ty(inst);
        let fills_result = |opcode: Opcode| 32 * u32::from(opcode.info().operands[0].width) == ty.bits();
        if let Some(&(_, opcode)) = VECTOR.iter().find(|row| row.0 == intrinsic && fills_result(row.1)) {
            return Ok(self.vector_instruction(inst, self.require(opcode)?));
        }
        if let Some(&(_, opcode)) = ORDERED.iter().find(|row| row.0 == intrinsic) {
            let sources: Vec<_> = (0..self.body.operands(inst).len())
                .map(|index| Operand::Imm(self.immediate(inst, index) & 0xffff))
                .collect();
            return Ok(self.ordered(self.require(opcode)?, ty, &sources));
        }
        let place = |first: Intrinsic| intrinsic as usize - first as usize;
        let node = match intrinsic {
            WorkitemIdX | WorkitemIdY | WorkitemIdZ => self.work_item(place(WorkitemIdX)),
            WorkgroupIdX | WorkgroupIdY | WorkgroupIdZ => self.input(Inputs::GROUPS[place(WorkgroupIdX)]),
            DispatchPtr | QueuePtr if self.dag.target.os == Os::None => {
                let message = format!("llvm.{} needs a runtime, and the triple names no OS", intrinsic.name());
                return Err(Error::plain(message).with_help("pass -mtriple=amdgcn-amd-amdhsa"));
            }
            DispatchPtr => self.input(Inputs::DISPATCH),
            DispatchId => self.input(Inputs::DISPATCH_ID),
            QueuePtr => self.input(Inputs::QUEUE),
            KernargSegmentPtr => self.input(Inputs::KERNARG),
            ImplicitArgPtr => self.input(Inputs::HIDDEN_ARGS),
            GroupStaticSize => self.dag.int(self.context.lds.size(self.context.id)),
            WavefrontSize => self.dag.int(Processor::WAVE_SIZE),
            _ if (NGroupsX..=LocalSizeZ).contains(&intrinsic)
                && self.dag.target.os == Os::None
                && self.function.is_kernel() =>
            {
                let segment = self.input(Inputs::KERNARG);
                self.load_constant(segment, 4 * place(NGroupsX) as u64, Type::I32)[0]
            }
            ReturnAddress if self.function.is_kernel() || self.immediate(inst, 0) != 0 => self.dag.int64(0),
            ReturnAddress => self.incoming(RETURN_ADDRESS),
            MulU24 | MulI24 if !ty.is_vector() => {
                let [a, b] = self.nodes(inst).map(|node| self.dag.extend(node, 24, intrinsic == MulI24));
                let product = self.dag.mul_wide(a, b, intrinsic == MulI24);
                let product = self.dag.parts(product);
                return Ok(self.resize(&product, 64, ty.bits(), intrinsic == MulI24));
            }
            IsShared | IsPrivate if !self.dag.target.processor.has_flat => self.dag.truth(false),
            IsShared | IsPrivate => {
                let high = self.pieces(self.body.operand(inst, 0))[1];
                let aperture = self.aperture(if intrinsic == IsShared { AddrSpace::Local } else { AddrSpace::Private });
                self.dag.compare(Condition::Eq, Number::U32, high, aperture)
            }
            StackSave if ty == Type::Ptr(AddrSpace::Private) => self.stack_top(),
            RawBufferLoad | RawBufferStore => return self.buffer_access(inst, intrinsic == RawBufferStore),
            _ => return self.control(inst, intrinsic).map(|()| Pieces::new()),
        };
        Ok(self.split(node))
    }

    fn vector_instruction(&mut self, inst: Value, opcode: Opcode) -> Pieces {
        let (sources, clamp) = self.body.operands(inst).split_at(opcode.info().sources().len());
        let bits_of = |&source: &Value| {
            let pieces = self.pieces(source);
            let dwords = self.pack_bits(&pieces, self.body.ty(source));
            self.dag.tuple(&dwords)
        };
        let args: Pieces = sources.iter().map(bits_of).collect();
        let node = match clamp.first().and_then(|&flag| self.body.int(flag)) {
            Some(1) => self.dag.intern(Do::Clamped(opcode), &args, Kind::DWORD, Unit::Vector),
            _ => self.dag.vector(opcode, &args),
        };
        let dwords = self.dag.parts(node);
        self.unpack_bits(&dwords, self.body.ty(inst))
    }

    /// A scalar instruction that keeps its place, and its result of type `ty`.
    fn ordered(&mut self, opcode: Opcode, ty: Type, sources: &[Operand]) -> Pieces {
        if ty == Type::Void {
            self.effect(opcode, sources);
            return Pieces::new();
        }
        let result = self.dag.temporary(Kind::Dwords(self.piece_count(ty) as u8), Unit::Scalar);
        self.dag.selected(Machine::new(opcode, &[result.into()], sources).with_effect(Effect::Ordered));
        self.dag.parts(result)
    }

    pub(super) fn read_register(&mut self, register: NamedRegister, ty: Type) -> Result<Pieces> {
        let reg = Reg::named(register.name())
            .filter(|reg| ty == Type::Int(32 * u32::from(reg.width())) && reg.exists_on(self.dag.target.processor));
        let reg = reg.ok_or_else(|| {
            Error::plain(format!("there is no register '{}' of this type on this processor", register.name()))
        })?;
        Ok(self.ordered(if reg.width() == 2 { s_mov_b64 } else { s_mov_b32 }, ty, &[Operand::Physical(reg)]))
    }

    /// The intrinsics with no result.
    fn control(&mut self, inst: Value, intrinsic: Intrinsic) -> Result<()> {
        let target = self.dag.target;
        match intrinsic {
            // The lanes of one wave run in step, so only the order of their accesses matters.
            Intrinsic::Barrier if self.is_one_wave() => self.wait(Scope::Wavefront),
            Intrinsic::WaveBarrier => self.wait(Scope::Wavefront),
            Intrinsic::Barrier => self.effect(s_barrier, &[]),
            Intrinsic::SendMsg | Intrinsic::SendMsgHalt => {
                let [_, payload] = self.nodes(inst);
                let opcode = if intrinsic == Intrinsic::SendMsg { s_sendmsg } else { s_sendmsghalt };
                self.dag.selected(
                    Machine::new(s_mov_b32, &[Operand::Physical(Reg::M0)], &[payload.into()])
                        .with_effect(Effect::Ordered),
                );
                self.effect(opcode, &[Operand::Imm(self.immediate(inst, 0) & 0xffff)]);
            }
            Intrinsic::Trap if target.os == Os::AmdHsa && target.processor.has_aperture_regs => {
                self.effect(s_trap, &[Operand::Imm(TRAP)])
            }
            Intrinsic::Trap if target.os == Os::AmdHsa => {
                // The wave ends here, so s[0:1] is taken behind the allocator's back.
                let queue = self.queue();
                self.verbatim(format!("s_mov_b64 s[0:1], $0\ns_trap {TRAP}"), &[Operand::Banked(queue, Bank::Scalar)]);
            }
            Intrinsic::Trap | Intrinsic::EndPgm => self.verbatim("s_endpgm".into(), &[]),
            Intrinsic::DebugTrap if target.os == Os::AmdHsa => self.effect(s_trap, &[Operand::Imm(DEBUG_TRAP)]),
            Intrinsic::DebugTrap => {}
            Intrinsic::StackRestore if !self.mir.frame.has_dynamic_allocas => {}
            Intrinsic::StackRestore => self.restore_stack(self.body.operand(inst, 0))?,
            _ => {
                return Err(Error::plain(format!("llvm.{} is not supported on this type or target", intrinsic.name())));
            }
        }
        Ok(())
    }

    fn is_one_wave(&self) -> bool {
        self.function.is_kernel() && self.function.max_group_size() <= Processor::WAVE_SIZE
    }

    /// Instructions that must stay together, or that end the wave within a block.
    fn verbatim(&mut self, template: String, sources: &[Operand]) {
        let asm = mir::Asm {
            template,
            early_clobbers: smallvec![],
            ties: smallvec![],
            clobbers: Vec::new(),
            span: self.function.span,
        };
        let op = mir::Op::Asm(self.mir.asms.push(asm));
        self.dag.selected(Machine::pseudo(op, &[], sources).with_effect(Effect::Ordered));
    }

    fn buffer_access(&mut self, inst: Value, is_store: bool) -> Result<Pieces> {
        let operands = &self.body.operands(inst)[usize::from(is_store)..];
        let ty = self.body.ty(if is_store { self.body.operand(inst, 0) } else { inst });
        // A waterfall loop has made the descriptor and the scalar offset uniform.
        let [descriptor, offset, scalar_offset] = [0, 1, 2].map(|index| self.node(operands[index]));
        let bits = self.immediate(inst, 3 + usize::from(is_store));
        let (size, processor) = (self.types.store_size(ty) as u32, self.dag.target.processor);
        if ty.is_aggregate() || ty.bits() != 8 * size {
            return Err(Error::plain("a buffer access must be of whole bytes of a scalar or a vector"));
        }
        let mut dwords: Pieces = smallvec![self.dag.int(0); size.div_ceil(4) as usize];
        if is_store {
            let pieces = self.pieces(self.body.operand(inst, 0));
            dwords = self.pack_bits(&pieces, ty);
        }
        let mut at = 0;
        while let Some(bytes) =
            [16, 12, 8, 4, 2, 1].into_iter().find(|&bytes| bytes <= size - at && (bytes != 12 || processor.has_dwordx3))
        {
            let access = Access::new(if is_store { AccessKind::Store } else { AccessKind::Load }, bytes as u8);
            let opcode = Opcode::for_access(Format::Mubuf, access).expect("every size has a buffer access");
            let offset = self.dag.add_const(offset, at);
            let immediate = self
                .dag
                .as_const(offset)
                .map(|offset| offset as i32)
                .filter(|offset| processor.offset_range(Format::Mubuf).contains(offset));
            let address = [immediate.map_or(offset.into(), |_| Operand::Off), descriptor.into(), scalar_offset.into()];
            let modifiers = Modifiers {
                offen: immediate.is_none(),
                offset: immediate.unwrap_or(0),
                glc: bits & 1 != 0 || bits & VOLATILE_BUFFER_ACCESS != 0 && !is_store,
                slc: bits & 2 != 0,
                ..Modifiers::NONE
            };
            let own = &mut dwords[at as usize / 4..][..bytes.div_ceil(4) as usize];
            if is_store {
                let data: Pieces =
                    own.iter().map(|&dword| self.dag.shift_by(Shift::Logical, dword, at % 4 * 8)).collect();
                let sources = [self.dag.tuple(&data).into(), address[0], address[1], address[2]];
                self.dag.selected(Machine::ordered(opcode, &sources).with_modifiers(modifiers));
            } else {
                let data = self.dag.temporary(Kind::Dwords(own.len() as u8), Unit::Vector);
                self.dag.selected(
                    Machine::new(opcode, &[data.into()], &address)
                        .with_modifiers(modifiers)
                        .with_effect(Effect::Ordered),
                );
                for (dword, part) in own.iter_mut().zip(self.dag.parts(data)) {
                    let part = self.dag.extend(part, 8 * bytes, false);
                    let part = self.dag.shift_by(Shift::Left, part, at % 4 * 8);
                    *dword = self.dag.or(*dword, part);
                }
            }
            at += bytes;
        }
        if bits & VOLATILE_BUFFER_ACCESS != 0 {
            self.complete_volatile(AddrSpace::Global);
        }
        self.versions.write_all();
        Ok(if is_store { Pieces::new() } else { self.unpack_bits(&dwords, ty) })
    }
}
