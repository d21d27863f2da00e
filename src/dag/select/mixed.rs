//! The mixed-precision multiply-adds, which convert any of their sources from a half for free.
//!
//! ```text
//! fma(float(x), float(y >> 16), z)  =>  v_fma_mix_f32 x, y, z op_sel:[0,1,0] op_sel_hi:[1,1,0]
//! ```

use super::Selector;
use super::modifiers::Signs;
use crate::dag::node::{Node, Op};
use crate::fold::Format;
use crate::isa::{Opcode, Opcode::*, Type};
use crate::mir::Inst;
use crate::target::Denormals;

impl Selector<'_> {
    /// The mixed form of `v_fma_f32` or `v_mad_f32`, if it absorbs a conversion. With `may_fuse`, the product need not
    /// be rounded even in `v_mad_f32`.
    pub(super) fn mixed_multiply_add(
        &mut self,
        opcode: Opcode,
        node: Node,
        sources: [Node; 3],
        may_fuse: bool,
    ) -> Option<Inst> {
        let signs = sources.map(|source| self.peel_signs(source, Type::F32));
        let halves = signs.each_ref().map(|signs| self.as_converted_half(signs.value));
        if halves == [None; 3] {
            return None;
        }
        // The product of two halves is exact in a float.
        let is_exact = halves[0].is_some() && halves[1].is_some();
        let mixed = self.mixed_opcode(opcode, may_fuse || is_exact)?;

        let mut modifiers = mixed.info().plain_modifiers();
        let mut operands = sources;
        for (index, mut signs) in signs.into_iter().enumerate() {
            let bit = 1 << index;
            if let Some(half) = halves[index] {
                signs = self.signs_through_conversion(signs, half);
                modifiers.op_sel_hi |= bit;
                if let Some(dword) = self.dag.as_high_half(signs.value) {
                    signs.value = dword;
                    modifiers.op_sel |= bit;
                }
            } else if self.dag.is_const(signs.value) {
                // Emission encodes these instructions' constants as halves.
                signs.value = self.constant_as_half(signs.value)?;
                modifiers.op_sel_hi |= bit;
            }
            modifiers.neg |= u8::from(signs.negated) << index;
            modifiers.abs |= u8::from(signs.absolute) << index;
            operands[index] = signs.value;
        }
        Some(Inst { modifiers, ..self.dag.inst(mixed, &[node.into()], &operands.map(Into::into)) })
    }

    fn mixed_opcode(&self, opcode: Opcode, may_fuse: bool) -> Option<Opcode> {
        let flushes = |format| self.dag.denormals(format) == Denormals::Flush;
        let mixed = match opcode {
            v_fma_f32 => v_fma_mix_f32,
            // Mesa's ACO reports that this one flushes denormal halves in any mode.
            v_mad_f32 if self.processor.has_mad_mix && flushes(Format::Half) => v_mad_mix_f32,
            v_mad_f32 if may_fuse && flushes(Format::Single) && !self.dag.target.f32_denormals_dynamic => v_fma_mix_f32,
            _ => return None,
        };
        mixed.exists_on(self.processor).then_some(mixed)
    }

    /// Matches the conversion of a half in this block. It may have other users, since those are likely to absorb it too.
    fn as_converted_half(&self, node: Node) -> Option<Node> {
        let [half] = self.dag.matching(node, Op::Vector(v_cvt_f32_f16))?;
        self.dag.is_local(node).then_some(half)
    }

    /// Joins the changes to a half's sign with the `outer` ones, which follow its conversion.
    fn signs_through_conversion(&mut self, outer: Signs, half: Node) -> Signs {
        let inner = self.peel_signs(half, Type::F16);
        Signs {
            value: self.dag.demanded(inner.value, 0xffff),
            negated: outer.negated ^ (inner.negated && !outer.absolute),
            absolute: outer.absolute || inner.absolute,
        }
    }

    /// The half that equals a float constant in every mode.
    fn constant_as_half(&mut self, node: Node) -> Option<Node> {
        let single = self.dag.as_float(Format::Single, node)?;
        let half = single.convert(Format::Half);
        let is_same = half.convert(Format::Single).bits == single.bits && !half.is_denormal();
        is_same.then(|| self.dag.int(half.bits as u32))
    }
}
