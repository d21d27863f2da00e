//! Casts between integers, floats and address spaces.

use smallvec::smallvec;

use super::Builder;
use super::float::format_of;
use crate::dag::node::{Node, Pieces};
use crate::diag::{Error, Result};
use crate::fold::Format;
use crate::ir::{AddrSpace, Op, Value};
use crate::isa::{Condition, Number, Opcode::*};

/// The null pointer of LDS and private memory.
const SEGMENT_NULL: u32 = u32::MAX;

impl Builder<'_, '_> {
    pub(super) fn cast(&mut self, inst: Value) -> Result<Pieces> {
        let (op, source) = (self.body.op(inst), self.body.operand(inst, 0));
        let (from, to) = (self.body.ty(source), self.body.ty(inst));
        let (from_bits, to_bits) = (from.scalar_bits(), to.scalar_bits());
        Ok(match op {
            Op::Bitcast if from_bits == to_bits => self.pieces(source),
            Op::Bitcast => {
                let pieces = self.pieces(source);
                let dwords = self.pack_bits(&pieces, from);
                self.unpack_bits(&dwords, to)
            }
            Op::FpExt | Op::FpTrunc => {
                self.each(inst, |this, [value]| this.dag.convert(value, format_of(from), format_of(to)))
            }
            Op::UiToFp | Op::SiToFp => {
                self.each(inst, |this, [value]| this.int_to_float(value, from_bits, format_of(to), op == Op::SiToFp))
            }
            Op::FpToUi | Op::FpToSi => self.each(inst, |this, [value]| {
                let int = this.float_to_int(value, format_of(from), op == Op::FpToSi);
                let int = if this.is_uniform(inst) { this.dag.scalar_copy(int) } else { int };
                this.resize(&[int], 32, to_bits, false)[0]
            }),
            Op::AddrSpaceCast => {
                let [from, to] = [from, to].map(|ty| ty.space().expect("a pointer"));
                self.change_space(inst, from, to)?
            }
            _ => self.lanewise(inst, |this, [value]| this.resize(value, from_bits, to_bits, op == Op::SExt)),
        })
    }

    /// An integer that fits a half's range is exact as a float, so going through one rounds once.
    fn int_to_float(&mut self, value: Node, bits: u32, format: Format, signed: bool) -> Node {
        if bits == 1 {
            let (one, zero) = (self.dag.float(format, if signed { -1.0 } else { 1.0 }), self.dag.float(format, 0.0));
            return self.dag.select(value, one, zero);
        }
        if bits == 16 && format == Format::Half && !self.dag.is_promoted(format) {
            return self.dag.vector(if signed { v_cvt_f16_i16 } else { v_cvt_f16_u16 }, &[value]);
        }
        let value = self.dag.extend(value, bits, signed);
        if format == Format::Double {
            return self.dag.vector(if signed { v_cvt_f64_i32 } else { v_cvt_f64_u32 }, &[value]);
        }
        let single = self.dag.vector(if signed { v_cvt_f32_i32 } else { v_cvt_f32_u32 }, &[value]);
        self.dag.convert(single, Format::Single, format)
    }

    fn float_to_int(&mut self, value: Node, format: Format, signed: bool) -> Node {
        if format == Format::Double {
            return self.dag.vector(if signed { v_cvt_i32_f64 } else { v_cvt_u32_f64 }, &[value]);
        }
        let single = self.dag.convert(value, format, Format::Single);
        self.dag.vector(if signed { v_cvt_i32_f32 } else { v_cvt_u32_f32 }, &[single])
    }

    fn change_space(&mut self, inst: Value, from: AddrSpace, to: AddrSpace) -> Result<Pieces> {
        let is_global = |space| matches!(space, AddrSpace::Global | AddrSpace::Constant | AddrSpace::Constant32);
        let is_segment = |space| matches!(space, AddrSpace::Local | AddrSpace::Private);
        let is_flat = from == AddrSpace::Flat || to == AddrSpace::Flat;
        if !(is_flat || is_global(from) && is_global(to)) || from == AddrSpace::Region || to == AddrSpace::Region {
            return Err(Error::plain(format!(
                "a pointer cannot be cast from address space {} to {}",
                from as u32, to as u32
            )));
        }
        // With this refused, every flat pointer on such a processor is a global one.
        let processor = self.dag.target.processor;
        if is_segment(from) && !processor.has_flat {
            let message = format!("{} has no flat addresses for LDS or private memory", processor.name);
            return Err(
                Error::plain(message).with_help("keep the pointer in its address space, or compile for gfx7 or later")
            );
        }
        Ok(self.lanewise(inst, |this, [pointer]| match *pointer {
            [offset] if is_segment(from) => this.segment_to_flat(offset, from),
            [low, high] if is_segment(to) => smallvec![this.flat_to_segment(low, high)],
            [low] => smallvec![low, this.high_address_bits()],
            _ => this.resize(pointer, from.pointer_bits(), to.pointer_bits(), false),
        }))
    }

    fn segment_to_flat(&mut self, offset: Node, space: AddrSpace) -> Pieces {
        let (aperture, zero) = (self.aperture(space), self.dag.int(0));
        let is_valid = self.dag.compare_with(Condition::Lg, Number::U32, offset, SEGMENT_NULL);
        self.dag.select_pieces(is_valid, &[offset, aperture], &[zero, zero])
    }

    /// A valid flat pointer into a segment has that segment's aperture, which is not zero, as its high dword.
    fn flat_to_segment(&mut self, low: Node, high: Node) -> Node {
        let (is_valid, null) = (self.dag.compare_with(Condition::Lg, Number::U32, high, 0), self.dag.int(SEGMENT_NULL));
        self.dag.select(is_valid, low, null)
    }

    /// The high dword of every address in the 32-bit constant address space.
    pub(super) fn high_address_bits(&mut self) -> Node {
        let text = self.function.attribute("amdgpu-32bit-address-high-bits").unwrap_or("0");
        let bits = text.strip_prefix("0x").map_or_else(|| text.parse(), |digits| u32::from_str_radix(digits, 16));
        self.dag.int(bits.unwrap_or(0))
    }
}
