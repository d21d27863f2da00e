//! What a function receives: start-up registers, and a kernel's arguments.

use super::Builder;
use crate::abi::{HiddenArg, Inputs, Startup};
use crate::dag::inst::Operand;
use crate::dag::node::{Node, Pieces, Shape, Unit};
use crate::diag::{Error, Result};
use crate::fold::{KnownBits, max_work_item_ids};
use crate::ir::{AddrSpace, Param, ParamAttrs, Sign, Type};
use crate::isa::{Opcode, Reg};

/// The offsets of the apertures in the queue's descriptor.
const QUEUE_SHARED_BASE: u64 = 0x40;
const QUEUE_PRIVATE_BASE: u64 = 0x44;

/// A callable function receives its three work-item ids in one VGPR, with this many bits for each.
const WORK_ITEM_ID_BITS: u32 = 10;

impl Builder<'_, '_> {
    /// What a register holds on entry.
    pub(super) fn live_in(&mut self, reg: Reg) -> Node {
        for &operand in &self.live_ins {
            if let Operand::Fixed(node, own) = operand
                && own == reg
            {
                return node;
            }
        }
        let unit = if reg.is_vgpr() { Unit::Vector } else { Unit::Scalar };
        let node = self.dag.temporary(Shape::Dwords(reg.width()), unit);
        self.live_ins.push(Operand::Fixed(node, reg));
        node
    }

    /// One of the scalar inputs.
    pub(super) fn input(&mut self, input: Inputs) -> Node {
        if self.dag.target.processor.has_architected_sgprs && Inputs::ALL_GROUPS.contains(input) {
            return self.architected_group_id(input);
        }
        let reg = match self.context.kernel {
            Some((_, args)) if input == Inputs::HIDDEN_ARGS => {
                let segment = self.input(Inputs::KERNARG);
                return self.dag.add64_const(segment, args.hidden_offset as i64);
            }
            Some((startup, _)) => startup.reg(input),
            None => match Inputs::PASSED.into_iter().find(|&(passed, _)| passed == input) {
                Some((_, reg)) => reg,
                // A callable function has no argument segment.
                None => return self.dag.int64(0),
            },
        };

        let node = self.live_in(reg);
        let is_pointer = reg.width() == 2 && input != Inputs::DISPATCH_ID;
        if is_pointer {
            let align_log = if input == Inputs::KERNARG { 4 } else { 2 };
            self.dag.assume(node, KnownBits::aligned(align_log, 64));
        }
        node
    }

    /// In every function, ttmp9 holds the group's x, and the halves of ttmp7 its y and z.
    fn architected_group_id(&mut self, input: Inputs) -> Node {
        let ids = self.trap_register(if input == Inputs::GROUP_X { 9 } else { 7 });
        match input {
            Inputs::GROUP_X => ids,
            Inputs::GROUP_Y => self.dag.extend(ids, 16, Sign::Unsigned),
            _ => self.dag.lshr(ids, 16),
        }
    }

    /// Bits 29:25 of ttmp8.
    pub(super) fn wave_id(&mut self) -> Node {
        let bits = self.trap_register(8);
        let id = self.dag.lshr(bits, 25);
        self.dag.extend(id, 5, Sign::Unsigned)
    }

    fn trap_register(&mut self, index: u16) -> Node {
        let value = self.dag.temporary(Shape::DWORD, Unit::Scalar);
        self.dag.add_pure(Opcode::s_mov_b32, &[value.into()], &[Operand::Physical(Reg::ttmp(index, 1))]);
        value
    }

    pub(super) fn work_item_id(&mut self, dimension: usize) -> Node {
        let most = max_work_item_ids(self.function)[dimension];
        if most == 0 {
            return self.dag.int(0);
        }
        let is_packed =
            |startup: Startup| self.dag.target.processor.has_packed_work_item_ids && startup.dimensions() > 1;
        if let Some((startup, _)) = self.context.kernel
            && !is_packed(startup)
        {
            let id = self.live_in(startup.reg(Inputs::ITEMS[dimension]));
            self.dag.assume(id, KnownBits::at_most(most.into(), 32));
            return id;
        }
        let packed = self.received_work_item_ids();
        let id = self.dag.lshr(packed, WORK_ITEM_ID_BITS * dimension as u32);
        let id = self.dag.extend(id, WORK_ITEM_ID_BITS, Sign::Unsigned);
        if self.function.is_kernel() {
            self.dag.assume(id, KnownBits::at_most(most.into(), 32));
        }
        id
    }

    /// The VGPR in which all three ids arrive, if they do.
    fn received_work_item_ids(&mut self) -> Node {
        self.live_in(if self.function.is_kernel() { Reg::vgpr(0, 1) } else { Inputs::PASSED_ITEMS })
    }

    /// The work-item ids among `wanted`, as a callee receives them.
    pub(super) fn packed_work_item_ids(&mut self, wanted: Inputs) -> Node {
        if !self.function.is_kernel() || self.dag.target.processor.has_packed_work_item_ids {
            return self.received_work_item_ids();
        }
        let mut packed = self.dag.int(0);
        for (dimension, input) in Inputs::ITEMS.into_iter().enumerate() {
            if wanted.contains(input) {
                let id = self.work_item_id(dimension);
                let field = self.dag.shl(id, WORK_ITEM_ID_BITS * dimension as u32);
                packed = self.dag.or(packed, field);
            }
        }
        packed
    }

    /// The high dword of the flat addresses of LDS or of private memory.
    pub(super) fn aperture(&mut self, space: AddrSpace) -> Node {
        let (reg, queue_offset, hidden) = match space {
            AddrSpace::Private => (Reg::PRIVATE_BASE, QUEUE_PRIVATE_BASE, HiddenArg::PrivateBase),
            _ => (Reg::SHARED_BASE, QUEUE_SHARED_BASE, HiddenArg::SharedBase),
        };
        if self.dag.target.processor.has_aperture_regs {
            let base = self.dag.temporary(Shape::PAIR, Unit::Scalar);
            self.dag.add_pure(Opcode::s_mov_b64, &[base.into()], &[Operand::Physical(reg)]);
            return self.dag.part(base, 1);
        }
        if self.has_queue_input() {
            let queue = self.input(Inputs::QUEUE);
            return self.load_constant(queue, queue_offset, Type::I32)[0];
        }
        self.hidden_argument(hidden, Type::I32)
    }

    /// The queue's address.
    pub(super) fn queue(&mut self) -> Node {
        if self.has_queue_input() {
            self.input(Inputs::QUEUE)
        } else {
            self.hidden_argument(HiddenArg::QueuePointer, Type::I64)
        }
    }

    /// Whether the queue's address comes in registers. If not, the hidden arguments hold it and the apertures.
    fn has_queue_input(&self) -> bool {
        Inputs::queue_source(self.dag.target.os, self.dag.target.code_object_version) == Inputs::QUEUE
    }

    fn hidden_argument(&mut self, arg: HiddenArg, ty: Type) -> Node {
        let offset = arg.offset(self.dag.target.code_object_version).expect("this version has the hidden argument");
        let base = self.input(Inputs::HIDDEN_ARGS);
        let pieces = self.load_constant(base, offset, ty);
        self.dag.tuple(&pieces)
    }

    /// Defines the function's arguments. Every one is loaded here, and the loads that nothing uses are never selected.
    pub(super) fn receive_arguments(&mut self) -> Result<()> {
        let Some((startup, layout)) = self.context.kernel else { return self.receive_parameters() };
        if !startup.inputs.contains(Inputs::KERNARG) {
            return Ok(());
        }
        let segment = self.input(Inputs::KERNARG);
        for ((&arg, param), slot) in self.body.args.iter().zip(&self.function.params).zip(&layout.args) {
            let pieces = match self.preloaded_argument(startup, slot.offset, param) {
                Some(pieces) => pieces,
                None => self.kernel_argument(segment, slot.offset, param)?,
            };
            self.define(arg, &pieces);
            self.charge_for_work(self.function.span)?;
        }
        Ok(())
    }

    /// A scalar or a vector that has arrived in SGPRs. One that is smaller than a dword may share its register.
    fn preloaded_argument(&mut self, startup: Startup, offset: u64, param: &Param) -> Option<Pieces> {
        if param.is_in_memory() || param.ty.is_aggregate() {
            return None;
        }
        let end = offset + self.types.store_size(param.ty);
        let regs: Option<Vec<Reg>> = (offset / 4..end.div_ceil(4)).map(|dword| startup.preloaded(dword)).collect();
        let mut dwords: Pieces = regs?.into_iter().map(|reg| self.live_in(reg)).collect();
        dwords[0] = self.dag.lshr(dwords[0], 8 * (offset % 4) as u32);
        Some(self.unpack_bits(&dwords, param.ty))
    }

    fn kernel_argument(&mut self, segment: Node, offset: u64, param: &Param) -> Result<Pieces> {
        if param.attrs.contains(ParamAttrs::BYREF) {
            let address = self.dag.add64_const(segment, offset as i64);
            let mut pieces = self.dag.parts(address);
            pieces.truncate(self.piece_count(param.ty));
            return Ok(pieces);
        }
        if param.attrs.contains(ParamAttrs::BYVAL) {
            return Err(Error::plain("a kernel's argument cannot be 'byval'").with_help("use 'byref'"));
        }
        let mut pieces = Pieces::new();
        for leaf in self.leaves(param.ty) {
            pieces.extend(self.load_constant(segment, offset + leaf.offset, leaf.ty));
        }
        Ok(pieces)
    }
}
