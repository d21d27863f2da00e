//! The intrinsics that name a place in LDS, or a resource of the global wave sync, through m0.

use super::Builder;
use crate::dag::inst::Operand;
use crate::dag::node::{Node, Pieces, Shape, Unit};
use crate::diag::{Error, Result};
use crate::ir::{AddrSpace, CachePolicy, Intrinsic, Type, Value};
use crate::isa::{Bank, Format, Opcode, Opcode::*, Reg};
use crate::mir::{self, Effect, Inst};

const WAVE_SYNC_RESOURCES: u32 = 64;
/// The bit of the trap status that says that a request to the global wave sync was lost.
const MEMORY_VIOLATION: &str = "hwreg(HW_REG_TRAPSTS, 8, 1)";

impl Builder<'_, '_> {
    /// `None` if the intrinsic is not of this kind.
    pub(super) fn data_share_intrinsic(&mut self, inst: Value, intrinsic: Intrinsic) -> Result<Option<Pieces>> {
        use Intrinsic::*;
        match intrinsic {
            DsAppend => return self.count_lanes(inst, ds_append).map(Some),
            DsConsume => return self.count_lanes(inst, ds_consume).map(Some),
            LoadToLds => self.global_load_to_lds(inst)?,
            GwsInit => self.wave_sync(inst, ds_gws_init)?,
            GwsBarrier => self.wave_sync(inst, ds_gws_barrier)?,
            GwsSemaV => self.wave_sync(inst, ds_gws_sema_v)?,
            GwsSemaBr => self.wave_sync(inst, ds_gws_sema_br)?,
            GwsSemaP => self.wave_sync(inst, ds_gws_sema_p)?,
            GwsSemaReleaseAll => self.wave_sync(inst, ds_gws_sema_release_all)?,
            _ => return Ok(None),
        }
        Ok(Some(Pieces::new()))
    }

    /// Writes m0 for the next ordered instruction. A value in a VGPR is taken from the first active lane.
    pub(super) fn set_m0(&mut self, value: Node) {
        self.dag.add_ordered(s_mov_b32, &[Operand::Physical(Reg::M0)], &[value.into()]);
    }

    /// Changes a counter in LDS by the number of active lanes, and gives its old value.
    fn count_lanes(&mut self, inst: Value, opcode: Opcode) -> Result<Pieces> {
        if self.operand_type(inst, 0) != Type::Ptr(AddrSpace::Local) {
            return Err(Error::plain("this counter must be in LDS (address space 3); GDS is not supported"));
        }
        let [address] = self.operand_nodes(inst);
        self.set_m0(address);
        let old = self.dag.temporary(Shape::DWORD, Unit::Vector);
        self.dag.add_ordered(opcode, &[old.into()], &[]);
        self.versions.write_all();
        Ok(self.dag.parts(old))
    }

    fn global_load_to_lds(&mut self, inst: Value) -> Result<()> {
        if !matches!(self.operand_type(inst, 0), Type::Ptr(AddrSpace::Global | AddrSpace::Constant)) {
            return Err(Error::plain("a load to LDS must be from global memory or from a buffer"));
        }
        let opcode = self.load_to_lds_opcode(Format::Global, self.immediate(inst, 2))?;
        let policy = CachePolicy::from_bits_truncate(self.immediate(inst, 4) as u32);
        let mut modifiers = self.cache_modifiers(policy, opcode);
        let [mut source, mut target] = self.operand_nodes(inst);

        // The instruction's own offset adds to both addresses, as the intrinsic's does.
        let offset = self.immediate(inst, 3) as i32;
        if (0..=*self.dag.target.processor.offset_range(Format::Global).end()).contains(&offset) {
            modifiers.offset = offset;
        } else {
            [source, target] = [source, target].map(|address| self.dag.add_offset(address, offset.into()));
        }
        self.set_m0(target);
        let load = self.dag.inst(opcode, &[], &[source.into(), Operand::Off]);
        self.dag.add_inst(Inst { modifiers, effect: Effect::Ordered, ..load });
        self.versions.write_all();
        Ok(())
    }

    /// The buffer or global instruction that loads this many bytes for each lane to LDS.
    pub(super) fn load_to_lds_opcode(&self, format: Format, bytes: u64) -> Result<Opcode> {
        let [buffer, global] = match bytes {
            1 => [buffer_load_ubyte_lds, global_load_ubyte_lds],
            2 => [buffer_load_ushort_lds, global_load_ushort_lds],
            4 => [buffer_load_dword_lds, global_load_dword_lds],
            _ => return Err(Error::plain("a load to LDS must be of 1, 2 or 4 bytes")),
        };
        self.require(if format == Format::Global { global } else { buffer })
    }

    /// A request to the global wave sync. It is inline assembly, since a wait for all counters must follow it at once.
    fn wave_sync(&mut self, inst: Value, opcode: Opcode) -> Result<()> {
        let name = self.require(opcode)?.info().name;
        let (&resource, data) = self.body.operands(inst).split_last().expect("it names a resource");

        // The resource's number is the sum of the offset and the upper half of m0.
        let resource = self.node(resource);
        let (m0, offset) = match self.dag.as_const(resource) {
            Some(number) => (Operand::Imm(0), number % WAVE_SYNC_RESOURCES),
            None => {
                let number = self.dag.scalar_copy(resource);
                (Operand::InBank(self.dag.shl(number, 16), Bank::Scalar), 0)
            }
        };
        let mut sources = vec![m0];
        for &value in data {
            // Where tuples are aligned, so must this one register be.
            sources.push(match self.dag.target.processor.needs_aligned_vgprs {
                true => Operand::Fixed(self.node(value), Reg::vgpr(0, 1)),
                false => Operand::InBank(self.node(value), Bank::Vector),
            });
        }

        let data = if data.is_empty() { "" } else { "$2" };
        let mut request = format!("{name} {data} offset:{offset} gds\ns_waitcnt 0");
        // A request is lost if the wave is switched out while it waits. Later processors repeat it themselves.
        if !self.dag.target.processor.replays_wave_sync {
            request = format!(
                "1: s_setreg_imm32_b32 {MEMORY_VIOLATION}, 0\n{request}\n\
                 s_getreg_b32 $0, {MEMORY_VIOLATION}\ns_cmp_lg_u32 $0, 0\ns_cbranch_scc1 1b"
            );
        }
        let asm = mir::Asm::new(format!("s_mov_b32 m0, $1\n{request}"), self.body[inst].span);
        let op = mir::Op::Asm(self.mir.asms.push(asm));
        let was_lost = self.dag.temporary(Shape::DWORD, Unit::Scalar);
        self.dag.add_ordered_pseudo(op, &[Operand::InBank(was_lost, Bank::Scalar)], &sources);
        self.versions.write_all();
        Ok(())
    }
}
