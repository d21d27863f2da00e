//! What a function receives: start-up registers, and a kernel's arguments.

use super::Builder;
use crate::abi::Inputs;
use crate::dag::machine::{Machine, Operand};
use crate::dag::node::{Kind, Node, Pieces, Shift, Unit};
use crate::diag::{Error, Result};
use crate::fold::{KnownBits, max_work_item_ids};
use crate::ir::{AddrSpace, ParamAttrs, Type};
use crate::isa::{Opcode, Reg};

/// The offsets of the LDS aperture, the private one and the queue's address among the hidden arguments.
const HIDDEN_APERTURES: [u64; 2] = [196, 192];
const HIDDEN_QUEUE: u64 = 200;
/// Those of the apertures in the queue's descriptor.
const QUEUE_APERTURES: [u64; 2] = [0x40, 0x44];
/// The bits of each work-item id that a callable function receives.
const ITEM_BITS: u32 = 10;

impl Builder<'_, '_> {
    /// What a register holds on entry.
    pub(super) fn incoming(&mut self, reg: Reg) -> Node {
        let found = self.entry.iter().find(|operand| matches!(operand, Operand::Fixed(_, own) if *own == reg));
        found.and_then(|operand| operand.node()).unwrap_or_else(|| {
            let node =
                self.dag.temporary(Kind::Dwords(reg.width()), if reg.is_vgpr() { Unit::Vector } else { Unit::Scalar });
            self.entry.push(Operand::Fixed(node, reg));
            node
        })
    }

    /// One of the scalar inputs.
    pub(super) fn input(&mut self, input: Inputs) -> Node {
        let reg = match self.context.kernel {
            Some((_, args)) if input == Inputs::HIDDEN_ARGS => {
                let segment = self.input(Inputs::KERNARG);
                return self.dag.add64_const(segment, args.hidden_offset as i64);
            }
            Some((startup, _)) => Some(startup.reg(input)),
            None => Inputs::PASSED.iter().find(|row| row.0 == input).map(|row| row.1),
        };
        // A callable function has no argument segment.
        let Some(reg) = reg else { return self.dag.int64(0) };
        let node = self.incoming(reg);
        if reg.width() == 2 && input != Inputs::DISPATCH_ID {
            self.dag.assume(node, KnownBits::aligned(if input == Inputs::KERNARG { 4 } else { 2 }, 64));
        }
        node
    }

    pub(super) fn work_item(&mut self, dimension: usize) -> Node {
        let most = max_work_item_ids(self.function)[dimension];
        match self.context.kernel {
            _ if most == 0 => self.dag.int(0),
            Some((startup, _)) => {
                let id = self.incoming(startup.reg(Inputs::ITEMS[dimension]));
                self.dag.assume(id, KnownBits::at_most(most.into(), 32));
                id
            }
            None => {
                let all = self.incoming(Inputs::PASSED_ITEMS);
                let own = self.dag.shift_by(Shift::Logical, all, ITEM_BITS * dimension as u32);
                self.dag.extend(own, ITEM_BITS, false)
            }
        }
    }

    /// The work-item ids among `wanted`, as a callee receives them.
    pub(super) fn packed_work_items(&mut self, wanted: Inputs) -> Node {
        if !self.function.is_kernel() {
            return self.incoming(Inputs::PASSED_ITEMS);
        }
        let mut all = self.dag.int(0);
        for dimension in (0..3).filter(|&dimension| wanted.contains(Inputs::ITEMS[dimension])) {
            let id = self.work_item(dimension);
            let field = self.dag.shift_by(Shift::Left, id, ITEM_BITS * dimension as u32);
            all = self.dag.or(all, field);
        }
        all
    }

    /// The high dword of the flat addresses of LDS or private memory.
    pub(super) fn aperture(&mut self, space: AddrSpace) -> Node {
        let (target, index) = (self.dag.target, usize::from(space == AddrSpace::Private));
        if target.processor.has_aperture_regs {
            let (base, source) =
                (self.dag.temporary(Kind::PAIR, Unit::Scalar), [Reg::SHARED_BASE, Reg::PRIVATE_BASE][index]);
            self.dag.selected(Machine::new(Opcode::s_mov_b64, &[base.into()], &[Operand::Physical(source)]));
            return self.dag.part(base, 1);
        }
        let source = Inputs::queue_source(target.os, target.code_object_version);
        let offset = if source == Inputs::QUEUE { QUEUE_APERTURES[index] } else { HIDDEN_APERTURES[index] };
        let base = self.input(source);
        self.load_constant(base, offset, Type::I32)[0]
    }

    /// The queue's address, which the trap handler wants before gfx9.
    pub(super) fn queue(&mut self) -> Node {
        let source = Inputs::queue_source(self.dag.target.os, self.dag.target.code_object_version);
        let base = self.input(source);
        if source == Inputs::QUEUE {
            return base;
        }
        let queue = self.load_constant(base, HIDDEN_QUEUE, Type::I64);
        self.dag.tuple(&queue)
    }

    pub(super) fn receive_arguments(&mut self) -> Result<()> {
        let Some((startup, layout)) = self.context.kernel else { return self.receive_parameters() };
        if !startup.inputs.contains(Inputs::KERNARG) {
            return Ok(());
        }
        let segment = self.input(Inputs::KERNARG);
        for ((&arg, param), place) in self.body.args.iter().zip(&self.function.params).zip(&layout.args) {
            let mut pieces = Pieces::new();
            if param.attrs.contains(ParamAttrs::BYREF) {
                let address = self.dag.add64_const(segment, place.offset as i64);
                pieces = self.dag.parts(address);
                pieces.truncate(self.piece_count(param.ty));
            } else if param.attrs.contains(ParamAttrs::BYVAL) {
                return Err(Error::plain("a kernel's argument cannot be 'byval'").with_help("use 'byref'"));
            } else {
                for (leaf, offset) in self.leaves(param.ty) {
                    pieces.extend(self.load_constant(segment, place.offset + offset, leaf));
                }
            }
            self.define(arg, &pieces);
            self.charge_for_work(self.function.span)?;
        }
        Ok(())
    }
}
