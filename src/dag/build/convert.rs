//! Casts between integers, floats and address spaces.

use smallvec::smallvec;

use super::Builder;
use super::float::format_of;
use crate::dag::node::{Node, Pieces};
use crate::diag::{Error, Result};
use crate::fold::Format;
use crate::ir::{AddrSpace, Op, Sign, Value};
use crate::isa::{Condition, Opcode::*};

/// The null pointer of LDS and of private memory.
const SEGMENT_NULL: u32 = u32::MAX;

fn is_global(space: AddrSpace) -> bool {
    matches!(space, AddrSpace::Global | AddrSpace::Constant | AddrSpace::Constant32)
}

/// Whether a space has 32-bit addresses, and lies in an aperture of the flat ones.
fn is_segment(space: AddrSpace) -> bool {
    matches!(space, AddrSpace::Local | AddrSpace::Private)
}

impl Builder<'_, '_> {
    pub(super) fn cast(&mut self, inst: Value) -> Result<Pieces> {
        let op = self.body.op(inst);
        let source = self.body.operand(inst, 0);
        let from = self.body.ty(source);
        let to = self.body.ty(inst);
        let sign = if matches!(op, Op::SExt | Op::SiToFp | Op::FpToSi) { Sign::Signed } else { Sign::Unsigned };

        Ok(match op {
            Op::Bitcast if from.scalar_bits() == to.scalar_bits() => self.pieces(source),
            Op::Bitcast => {
                let dwords = self.bits_of(source);
                self.unpack_bits(&dwords, to)
            }
            Op::FpExt | Op::FpTrunc => {
                self.elementwise_nodes(inst, |this, [value]| this.dag.convert(value, format_of(from), format_of(to)))
            }
            Op::UiToFp | Op::SiToFp => self.elementwise_nodes(inst, |this, [value]| {
                this.int_to_float(value, from.scalar_bits(), sign, format_of(to))
            }),
            Op::FpToUi | Op::FpToSi => self.elementwise_nodes(inst, |this, [value]| {
                let mut int = this.float_to_int(value, format_of(from), sign);
                if this.is_uniform(inst) {
                    int = this.dag.scalar_copy(int);
                }
                this.resize(&[int], 32, to.scalar_bits(), Sign::Unsigned)[0]
            }),
            Op::AddrSpaceCast => {
                let [from, to] = [from, to].map(|ty| ty.space().expect("a pointer"));
                self.check_space_cast(from, to)?;
                self.elementwise(inst, |this, [pointer]| this.cast_pointer(pointer, from, to))
            }
            _ => self.elementwise(inst, |this, [value]| this.resize(value, from.scalar_bits(), to.scalar_bits(), sign)),
        })
    }

    /// Converts an integer of at most 32 bits.
    fn int_to_float(&mut self, value: Node, bits: u32, sign: Sign, format: Format) -> Node {
        if bits == 1 {
            let one = self.dag.float(format, if sign.is_signed() { -1.0 } else { 1.0 });
            let zero = self.dag.float(format, 0.0);
            return self.dag.select(value, one, zero);
        }
        if bits <= 16 && format == Format::Half && !self.dag.is_promoted(format) {
            let value = if bits < 16 { self.dag.extend(value, bits, sign) } else { value };
            return self.dag.vector(if sign.is_signed() { v_cvt_f16_i16 } else { v_cvt_f16_u16 }, &[value]);
        }

        let value = self.dag.extend(value, bits, sign);
        if format == Format::Double {
            return self.dag.vector(if sign.is_signed() { v_cvt_f64_i32 } else { v_cvt_f64_u32 }, &[value]);
        }
        // An integer within a half's range is exact as a float, so going through one rounds once.
        let single = self.dag.vector(if sign.is_signed() { v_cvt_f32_i32 } else { v_cvt_f32_u32 }, &[value]);
        self.dag.convert(single, Format::Single, format)
    }

    fn float_to_int(&mut self, value: Node, format: Format, sign: Sign) -> Node {
        if format == Format::Double {
            return self.dag.vector(if sign.is_signed() { v_cvt_i32_f64 } else { v_cvt_u32_f64 }, &[value]);
        }
        let single = self.dag.convert(value, format, Format::Single);
        self.dag.vector(if sign.is_signed() { v_cvt_i32_f32 } else { v_cvt_u32_f32 }, &[single])
    }

    fn check_space_cast(&self, from: AddrSpace, to: AddrSpace) -> Result<()> {
        let is_allowed = match (from, to) {
            (AddrSpace::Region, _) | (_, AddrSpace::Region) => false,
            _ if from.has_descriptor() || to.has_descriptor() => false,
            (AddrSpace::Flat, _) | (_, AddrSpace::Flat) => true,
            _ => is_global(from) && is_global(to),
        };
        if !is_allowed {
            let message = format!("a pointer cannot be cast from address space {} to {}", from as u32, to as u32);
            return Err(Error::plain(message));
        }

        // With this refused, every flat pointer on such a processor is a global one.
        let processor = self.dag.target.processor;
        if is_segment(from) && !processor.has_flat {
            let error = Error::plain(format!("{} has no flat addresses for LDS or private memory", processor.name));
            return Err(error.with_help("keep the pointer in its address space, or compile for gfx7 or later"));
        }
        Ok(())
    }

    fn cast_pointer(&mut self, pointer: &[Node], from: AddrSpace, to: AddrSpace) -> Pieces {
        match *pointer {
            [offset] if is_segment(from) => self.segment_to_flat(offset, from),
            [low, high] if is_segment(to) => smallvec![self.flat_to_segment(low, high)],
            [low] => smallvec![low, self.high_address_bits()],
            _ => self.resize(pointer, from.pointer_bits(), to.pointer_bits(), Sign::Unsigned),
        }
    }

    /// `offset != null ? aperture:offset : 0`
    fn segment_to_flat(&mut self, offset: Node, space: AddrSpace) -> Pieces {
        let aperture = self.aperture(space);
        let is_valid = self.dag.compare_const(Condition::Lg, offset, SEGMENT_NULL);
        let zero = self.dag.int(0);
        self.dag.select_pieces(is_valid, &[offset, aperture], &[zero, zero])
    }

    /// `high != 0 ? low : null`, since a valid pointer has the segment's aperture as its high dword.
    fn flat_to_segment(&mut self, low: Node, high: Node) -> Node {
        let is_valid = self.dag.compare_const(Condition::Lg, high, 0);
        let null = self.dag.int(SEGMENT_NULL);
        self.dag.select(is_valid, low, null)
    }

    /// The high dword of every address in the 32-bit constant address space.
    pub(super) fn high_address_bits(&mut self) -> Node {
        let text = self.function.attribute("amdgpu-32bit-address-high-bits").unwrap_or("0");
        let bits = match text.strip_prefix("0x") {
            Some(digits) => u32::from_str_radix(digits, 16),
            None => text.parse(),
        };
        self.dag.int(bits.unwrap_or(0))
    }
}
