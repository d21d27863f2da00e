//! Rules for loads, stores and atomics.

use super::Selector;
use super::address::sum;
use super::integer::Field;
use super::merge::Group;
use crate::dag::machine::{Machine, Operand};
use crate::dag::node::{Access, Kind, Node, Op, Order, Pieces};
use crate::ir::AddrSpace;
use crate::isa::{self, AccessKind, Format, Half, Opcode, Pair, Role};
use crate::mir::Effect;

impl Selector<'_> {
    /// The load of which a field is the whole, if nothing else uses that load.
    pub(super) fn narrow_load(&self, field: Field) -> Option<Node> {
        let Op::Load(access) = self.dag.op(field.value) else { return None };
        let is_whole = field.offset == 0 && field.width == 8 * u32::from(access.bytes);
        (is_whole && self.is_absorbable(field.value) && !self.needed.is_used(field.value)).then_some(field.value)
    }

    /// Has a load give `node`, its own sign extension, if it can.
    pub(super) fn extend_load(&mut self, node: Node, field: Field) -> bool {
        let load = self.narrow_load(field).filter(|_| field.signed && self.is_absorbable(self.dag.arg(node, 0)));
        load.map(|load| self.extensions[load] = Some(node)).is_some()
    }

    pub(super) fn access(&mut self, node: Node) {
        let (op, base) = (self.dag.op(node), self.dag.arg(node, 0));
        let (Op::Load(access) | Op::Store(access) | Op::Atomic(_, access)) = op else { unreachable!("not an access") };
        let group = match self.merges.remove(&node) {
            Some(None) => return,
            Some(Some(group)) => group,
            None => Group { dwords: [Some(node)][..].into(), offset: access.offset, second: None },
        };
        let mut address = self.address(access.space, self.dag[node].unit, base, group.offset);
        let bytes = access.bytes * group.dwords.len() as u8 / if group.second.is_some() { 2 } else { 1 };
        let mut kind = isa::Access::new(AccessKind::Load, bytes);
        if let Some(second) = group.second {
            let (anchor, is_wide) =
                self.pair_anchor(base, bytes.into(), group.offset, second).expect("the pair is in reach");
            (address.vector, address.modifiers.offset, address.modifiers.offset1) =
                (sum(base, anchor), group.offset - anchor, second - anchor);
            kind.pair = if is_wide { Pair::Stride64 } else { Pair::Two };
        }
        let (mut result, mut data) = (None, Pieces::new());
        match op {
            Op::Load(_) => {
                let unit = self.dag[node].unit;
                let dwords: Pieces = group
                    .dwords
                    .iter()
                    .map(|dword| dword.unwrap_or_else(|| self.dag.temporary(Kind::DWORD, unit)))
                    .collect();
                kind.signed = self.extensions[node].is_some();
                result = Some(self.extensions[node].unwrap_or_else(|| self.dag.tuple(&dwords)));
            }
            Op::Atomic(atomic, _) => {
                data.extend_from_slice(&self.dag.args(node)[1..]);
                if address.format == Format::Ds {
                    data.reverse();
                } else {
                    let dwords: Pieces = data.iter().flat_map(|&value| self.dag.parts(value)).collect();
                    data = Pieces::from_slice(&[self.dag.tuple(&dwords)]);
                }
                // LDS has no exchange that does not return.
                let has_plain =
                    Opcode::for_access(address.format, isa::Access::new(AccessKind::Atomic(atomic), bytes)).is_some();
                let returns = self.needed.is_used(node) || !has_plain;
                kind.kind = if returns { AccessKind::AtomicReturn(atomic) } else { AccessKind::Atomic(atomic) };
                result = returns.then(|| self.atomic_result(node, address.format, data[0]));
            }
            _ => {
                let mut dwords: Pieces = group.dwords.iter().flatten().map(|&store| self.dag.arg(store, 1)).collect();
                if let Some(whole) = self.dag.high_half_of(dwords[0]).filter(|_| bytes < 4 && self.processor.has_d16) {
                    (dwords[0], kind.half) = (whole, Half::High);
                }
                kind.kind = AccessKind::Store;
                data.extend(dwords.chunks(usize::from(bytes).div_ceil(4)).map(|element| self.dag.tuple(element)));
            }
        }
        let opcode = Opcode::for_access(address.format, kind).expect("the hardware has each access that merging makes");
        let source = |role| match role {
            Role::Addr => address.vector,
            Role::Base => address.base,
            Role::Offset => address.scalar_offset,
            Role::Data1 => data[1].into(),
            _ => data[0].into(),
        };
        let mut machine =
            Machine::new(opcode, result.map(Operand::from).as_slice(), &[]).with_modifiers(address.modifiers);
        machine.sources.extend(opcode.info().sources().iter().map(|row| source(row.role)));
        if address.format.is_vmem() && !matches!(op, Op::Atomic(..)) {
            let is_coherent =
                matches!(op, Op::Load(_)) && matches!(access.order, Order::Volatile | Order::CoherentAtomic);
            (machine.modifiers.glc, machine.modifiers.slc) =
                (is_coherent || access.order == Order::Streaming, access.order == Order::Streaming);
        }
        self.push(machine.with_effect(effect(op, access)));
    }

    /// A buffer atomic returns into its data's registers, of which a compare-and-swap has twice as many.
    fn atomic_result(&mut self, node: Node, format: Format, data: Node) -> Node {
        let (kind, unit) = (self.dag[node].kind, self.dag[node].unit);
        if format != Format::Mubuf || self.dag[data].kind == kind {
            return node;
        }
        let mut dwords = self.dag.parts(node);
        dwords.extend((0..kind.width()).map(|_| self.dag.temporary(Kind::DWORD, unit)));
        self.dag.tuple(&dwords)
    }
}

fn effect(op: Op, access: Access) -> Effect {
    let space = if access.space == AddrSpace::Constant { AddrSpace::Global } else { access.space };
    match op {
        _ if access.order >= Order::Volatile => Effect::Ordered,
        Op::Load(_) if access.order == Order::Invariant => Effect::None,
        Op::Load(_) => Effect::Load(space, access.object),
        _ => Effect::Store(space, access.object),
    }
}
