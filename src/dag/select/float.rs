//! Rules for the nodes that name a vector instruction. Most stay that instruction; float ones may absorb another.

use super::{Selector, either_way};
use crate::dag::float::{ADD, MAX, MIN, MUL, member};
use crate::dag::node::{Node, Op, Pieces};
use crate::fold::Format;
use crate::isa::{Opcode, Opcode::*};

const FORMATS: [Format; 3] = [Format::Half, Format::Single, Format::Double];

impl Selector<'_> {
    pub(super) fn instruction(&mut self, node: Node) {
        let (op, args) = (self.dag.op(node), Pieces::from_slice(self.dag.args(node)));
        let (Op::Vector(opcode) | Op::Clamped(opcode) | Op::Guarded(opcode)) = op else {
            unreachable!("not an instruction")
        };
        if op == Op::Vector(opcode)
            && (self.multiply_add(node, opcode, &args)
                || self.clamp(node, opcode, &args)
                || self.byte_to_float(node, opcode, args[0]))
        {
            return;
        }
        let mut machine = self.with_modifiers(opcode, node, &args);
        machine.modifiers.clamp = op == Op::Clamped(opcode);
        // A subtraction has a short form, which an addition with a modifier has not.
        let subtraction = [(v_add_f16, v_sub_f16), (v_add_f32, v_sub_f32)].into_iter().find(|pair| pair.0 == opcode);
        if let (Some((_, subtraction)), 1 | 2) = (subtraction, machine.modifiers.neg) {
            if machine.modifiers.neg == 1 {
                machine.sources.swap(0, 1);
                machine.modifiers = machine.modifiers.swapped();
            }
            (machine.op, machine.modifiers.neg) = (crate::mir::Op::Machine(subtraction), 0);
        }
        self.push(machine);
    }

    /// An addition that absorbs a multiplication.
    fn multiply_add(&mut self, node: Node, opcode: Opcode, args: &[Node]) -> bool {
        let format = FORMATS.into_iter().find(|&format| member(ADD, format) == opcode);
        if format.is_none() && opcode != v_pk_add_f16 {
            return false;
        }
        let ty = opcode.info().operands[0].ty;
        let stripped =
            [args[0], args[1]].map(|arg| if format.is_some() { self.signs(arg, ty) } else { (arg, false, false) });
        let found = [0, 1].into_iter().find_map(|index| {
            let (product, negated, absolute) = stripped[index];
            let [a, b] = self.absorb(product, Op::Vector(format.map_or(v_pk_mul_f16, |format| member(MUL, format))))?;
            let may_fuse = self.dag.may_fuse(self.dag[node].flags & self.dag[product].flags);
            let opcode =
                format.map_or(may_fuse.then_some(v_pk_fma_f16), |format| self.dag.multiply_add(format, may_fuse))?;
            (!absolute).then_some((opcode, [a, b, args[1 - index]], negated))
        });
        let Some((opcode, sources, negated)) = found else { return false };
        // The addition that this stands for clears the high half.
        let legacy = [(v_mad_f16, v_mad_legacy_f16), (v_fma_f16, v_fma_legacy_f16)]
            .into_iter()
            .find(|pair| pair.0 == opcode && self.processor.has_op_sel);
        let mut machine = self.with_modifiers(legacy.map_or(opcode, |pair| pair.1), node, &sources);
        machine.modifiers.neg ^= u8::from(negated);
        self.push(machine);
        true
    }

    /// `min(max(x, low), high)` with constant bounds. A quiet NaN gives the lower bound both ways.
    fn clamp(&mut self, node: Node, opcode: Opcode, args: &[Node]) -> bool {
        let Some(format) = FORMATS.into_iter().find(|&format| member(MIN, format) == opcode) else { return false };
        let bounded = either_way(args[0], args[1], |inner, high| {
            let [a, b] = self.absorb(inner, Op::Vector(member(MAX, format)))?;
            either_way(a, b, |value, low| {
                Some((value, low, high, self.dag.as_float(format, low)?, self.dag.as_float(format, high)?.to_f64()))
            })
        });
        let Some((value, low, high, least, most)) = bounded else { return false };
        if least.bits == 0 && most == 1.0 && self.dag.target.float_mode.dx10_clamp {
            let mut machine = self.with_modifiers(member(MAX, format), node, &[value, value]);
            machine.modifiers.clamp = true;
            self.push(machine);
            return true;
        }
        // The median does not order zeros by their signs.
        let is_median = format == Format::Single && least.to_f64() < most && least.to_f64() != 0.0 && most != 0.0;
        if is_median {
            self.vector(v_med3_f32, node, &[value, low, high]);
        }
        is_median
    }

    fn byte_to_float(&mut self, node: Node, opcode: Opcode, source: Node) -> bool {
        let is_conversion = matches!(opcode, v_cvt_f32_u32 | v_cvt_f32_i32);
        let byte = is_conversion
            .then(|| self.field(source))
            .flatten()
            .filter(|field| !field.signed && field.width == 8 && field.offset % 8 == 0);
        let opcodes = [v_cvt_f32_ubyte0, v_cvt_f32_ubyte1, v_cvt_f32_ubyte2, v_cvt_f32_ubyte3];
        byte.map(|byte| self.simple(opcodes[byte.offset as usize / 8], node, &[byte.value])).is_some()
    }
}
