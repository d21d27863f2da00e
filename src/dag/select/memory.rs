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
    /// The load that could give `node`, a field of it, by itself: nothing else uses that load.
    pub(super) fn narrow_load(&self, node: Node, field: Field) -> Option<Node> {
        let (load, inner) = (field.value, self.dag.arg(node, 0));
        let Op::Load(access) = self.dag.op(load) else { return None };
        let is_part = matches!(field.width, 8 | 16)
            && field.offset.is_multiple_of(field.width)
            && field.offset + field.width <= 8 * u32::from(access.bytes);
        // A later rule may have looked through `node`, and taken what lies behind it.
        let is_alone = [load, inner].into_iter().all(|own| self.is_absorbable(own) && !self.needed.is_used(own));
        (is_part && is_alone && self.dag.is_vector(load) && !self.merges.contains_key(&load)).then_some(load)
    }

    pub(super) fn access(&mut self, node: Node) {
        let (op, base) = (self.dag.op(node), self.dag.arg(node, 0));
        let (Op::Load(mut access) | Op::Store(mut access) | Op::Atomic(_, mut access)) = op else {
            unreachable!("not an access")
        };
        let narrowed = self.narrowed.remove(&node);
        if let Some((_, field)) = narrowed {
            (access.bytes, access.offset) = (field.width as u8 / 8, access.offset + field.offset as i32 / 8);
        }
        let group = match self.merges.remove(&node) {
            Some(None) => return,
            Some(Some(group)) => group,
            None => Group { dwords: [Some(node)][..].into(), offset: access.offset, second: None },
        };
        for &member in group.dwords.iter().flatten() {
            if let Op::Load(own) | Op::Store(own) = self.dag.op(member) {
                access.object = access.object.union(own.object);
            }
        }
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
                kind.signed = narrowed.is_some_and(|(_, field)| field.signed);
                result = Some(narrowed.map_or_else(|| self.dag.tuple(&dwords), |(user, _)| user));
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
        // A scalar load that straddles a page may write half its result, and then be replayed from the start.
        if address.format == Format::Smem && self.dag.target.xnack {
            let Some(Op::Load(first)) = group.dwords[0].map(|first| self.dag.op(first)) else {
                unreachable!("a group of scalar loads starts with one")
            };
            machine.early_clobber = first.align.bytes() < bytes.into();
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
