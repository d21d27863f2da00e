//! The matrix products: CDNA's MFMA and RDNA's WMMA, dense and sparse, for the emulator and the interpreter alike.
//! They work on all lanes, active or not.
//!
//! An opcode's name spells what it does: `v_KIND_RESULT_MxNxK_[BLOCKSb_]A[_B]`. Each element of the result starts as that
//! of C, gets its products added in f64, and is rounded to nearest at the end.

mod layout;

use self::layout::{Cell, Layout, Shape};
use super::bits::has_bit;
use super::element::{Element, Overflow, Packed, Row, SmallFloat, scale_factor, write_field};
use super::float::Float;
use crate::ir::Sign;
use crate::isa::{Flags, Format, Mfma, Modifiers, Opcode, Processor};

/// The types that `cbsz` and `blgp` stand for in an `f8f6f4` product.
const CHOSEN_TYPES: [SmallFloat; 5] =
    [SmallFloat::FP8, SmallFloat::BF8, SmallFloat::FP6, SmallFloat::BF6, SmallFloat::FP4];
/// The elements of a line that share a scale.
const SCALE_RUN: usize = 32;

/// The index of a factor among the sources.
const A: usize = 0;
const B: usize = 1;
/// C, or in a sparse product the positions of the elements of A.
const THIRD: usize = 2;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Dense,
    /// A holds two of every four elements of a row, and the others are 0. C is the old value of the result.
    Sparse,
    /// The modifiers choose the types, and each run of a line may have a scale.
    Scaled,
}

pub struct Product {
    kind: Kind,
    shape: Shape,
    /// The types of A and B, unless the modifiers choose one that does not exist.
    factors: Option<[Element; 2]>,
    result: Element,
    modifiers: Modifiers,
}

/// One element of D. That of C lies at the same place in its registers.
pub struct ResultElement {
    pub lane: usize,
    /// Its first bit in the lane's registers, and its width.
    pub bit: usize,
    pub bits: usize,
    /// The lanes that hold its row of A, and those that hold its column of B.
    pub factor_lanes: [u64; 2],
}

impl Product {
    /// `None` unless the opcode multiplies matrices.
    pub fn of(opcode: Opcode, modifiers: Modifiers, processor: &Processor) -> Option<Product> {
        let info = opcode.info();
        if info.format != Format::Mfma && !info.has(Flags::WMMA) {
            return None;
        }
        let words: Vec<&str> = info.name.split('_').collect();
        let ["v", _, result, sizes, ref rest @ ..] = words[..] else { return None };
        let result = Element::named(result, processor)?;
        let sizes: Vec<usize> = sizes.split('x').filter_map(|size| size.parse().ok()).collect();
        let [size, _, depth] = sizes[..] else { return None };

        let lanes = processor.wave_size.lanes as usize;
        let (layout, blocks) = if info.format == Format::Mfma {
            let blocks = usize::from(info.operands[0].width) * 32 / result.bits() * lanes / (size * size);
            (Layout::Mfma { run: if result.bits() == 64 { 1 } else { 4 } }, blocks)
        } else if rest.contains(&"dup") {
            (Layout::Duplicated, lanes / size)
        } else {
            (Layout::Spread, 1)
        };

        let mut types = rest.iter().filter_map(|word| Element::named(word, processor));
        let (kind, factors) = match types.next() {
            Some(first) => {
                let kind = if info.has(Flags::TIED) { Kind::Sparse } else { Kind::Dense };
                let with_sign = |element, source| match element {
                    Element::Integer(bits, _) if has_bit(modifiers.neg, source) => Element::Integer(bits, Sign::Signed),
                    _ => element,
                };
                (kind, Some([with_sign(first, A), with_sign(types.next().unwrap_or(first), B)]))
            }
            None => {
                let chosen = |code: u8| CHOSEN_TYPES.get(usize::from(code)).copied().map(Element::Small);
                (Kind::Scaled, chosen(modifiers.mfma.cbsz).zip(chosen(modifiers.mfma.blgp)).map(Into::into))
            }
        };
        Some(Product { kind, shape: Shape { layout, lanes, blocks, size, depth }, factors, result, modifiers })
    }

    /// Whether it multiplies f64, which CDNA does in a unit of its own.
    pub fn is_double(&self) -> bool {
        self.result == Element::Float(Float::F64)
    }

    /// Whether it multiplies f32 at full precision.
    pub fn is_single(&self) -> bool {
        self.factors.is_some_and(|[first, _]| first == Element::Float(Float::F32))
    }

    /// The width of an element of the wider factor.
    fn factor_bits(&self) -> usize {
        self.factors.map_or(8, |[first, second]| first.bits().max(second.bits()))
    }

    /// The passes of an MFMA. One that chooses its types needs only half of them for types of less than eight bits.
    pub fn mfma_passes(&self, opcode: Opcode, processor: &Processor) -> u32 {
        let passes = processor.mfma_passes(opcode);
        if self.factor_bits() < 8 { passes / 2 } else { passes }
    }

    /// The cycles for which a WMMA holds its SIMD.
    pub fn wmma_cycles(&self) -> u32 {
        let row_bits = (self.stored_depth(A) * self.factor_bits()) as u32;
        if self.shape.layout == Layout::Duplicated { (row_bits / 4).min(32) } else { (row_bits / 16).max(8) }
    }

    /// Computes D in `result`, whose old value is the C of a sparse product. `scales` has a biased exponent in each lane,
    /// for A and for B. The error names what is not modelled.
    pub fn compute(
        &self,
        sources: [Packed; 3],
        scales: Option<&[Row; 2]>,
        result: &mut [Row],
    ) -> Result<(), &'static str> {
        let factors = self.factors.ok_or("a type above 4")?;
        let bits_of_b = self.shape.depth / self.shape.lanes_per_line() * factors[B].bits();
        if self.kind == Kind::Sparse && self.is_mfma() && bits_of_b > 128 {
            return Err("the order of the elements");
        }
        let [mut rows, mut columns] = [A, B].map(|source| self.read_factor(sources, source, factors[source]));
        if let Some(scales) = scales.filter(|_| self.kind == Kind::Scaled) {
            self.apply_scales(&mut rows, &scales[A]);
            self.apply_scales(&mut columns, &scales[B]);
        }

        let Shape { lanes, size, depth, .. } = self.shape;
        let per_lane = self.shape.results_per_lane();
        let overflow = if self.modifiers.clamp { Overflow::Saturates } else { Overflow::IsMarked };
        for lane in 0..lanes {
            for index in 0..per_lane {
                let Cell { block, row, column } = self.shape.cell(lane, index);
                let row = &rows[(self.block_of_a(block) * size + row) * depth..][..depth];
                let column = &columns[(block * size + column) * depth..][..depth];
                let addends = if self.kind == Kind::Sparse { Packed::Rows(result) } else { sources[THIRD] };
                let sum = self.accumulate(self.addend(addends, lane, index), row, column);
                write_field(
                    result,
                    lane,
                    self.result_bit(index),
                    self.result.bits(),
                    self.result.encode(sum, overflow),
                );
            }
        }
        Ok(())
    }

    /// The elements of D, with where their inputs lie.
    pub fn result_elements(&self) -> impl Iterator<Item = ResultElement> {
        let shape = &self.shape;
        let lanes_of_line = move |source: usize, line: usize| {
            let bits = self.factors.map_or(8, |factors| factors[source].bits());
            let runs = self.stored_depth(source) / self.run_length(source, bits);
            (0..runs).fold(0, |lanes, run| lanes | 1 << self.lane_of_factor(source, shape.lane_of_run(line, run, runs)))
        };
        let [rows, columns] =
            [A, B].map(|source| (0..shape.lines()).map(|line| lanes_of_line(source, line)).collect::<Vec<u64>>());
        let places = (0..shape.lanes).flat_map(|lane| (0..shape.results_per_lane()).map(move |index| (lane, index)));
        places.map(move |(lane, index)| {
            let Cell { block, row, column } = shape.cell(lane, index);
            let factor_lanes = [rows[self.block_of_a(block) * shape.size + row], columns[block * shape.size + column]];
            ResultElement { lane, bit: self.result_bit(index), bits: self.result.bits(), factor_lanes }
        })
    }

    /// The elements that the registers hold of each line of a factor.
    fn stored_depth(&self, source: usize) -> usize {
        if self.kind == Kind::Sparse && source == A { self.shape.depth / 2 } else { self.shape.depth }
    }

    /// The elements of a line in one lane. A line with less than a dword for each lane leaves some lanes out.
    fn run_length(&self, source: usize, element_bits: usize) -> usize {
        (self.stored_depth(source) / self.shape.lanes_per_line()).max(32 / element_bits)
    }

    fn is_mfma(&self) -> bool {
        matches!(self.shape.layout, Layout::Mfma { .. })
    }

    fn accumulate(&self, mut sum: f64, row: &[f64], column: &[f64]) -> f64 {
        // The product of any narrower factors is exact.
        let is_fused = self.is_double();
        for (&a, &b) in row.iter().zip(column) {
            sum = if is_fused { a.mul_add(b, sum) } else { sum + a * b };
        }
        sum
    }

    /// The rows of A or the columns of B, one after another.
    fn read_factor(&self, sources: [Packed; 3], source: usize, element: Element) -> Vec<f64> {
        let shape = &self.shape;
        let bits = element.bits();
        let is_compressed = self.kind == Kind::Sparse && source == A;
        let run_length = self.run_length(source, bits);
        let runs = self.stored_depth(source) / run_length;

        let mut lines = vec![0.0; shape.lines() * shape.depth];
        for (line, values) in lines.chunks_mut(shape.depth).enumerate() {
            for run in 0..runs {
                let lane = self.lane_of_factor(source, shape.lane_of_run(line, run, runs));
                for index in 0..run_length {
                    let position = match self.kind {
                        _ if is_compressed => {
                            (run * run_length + index) / 2 * 4
                                + self.sparse_position(sources[THIRD], lane, index, run_length)
                        }
                        // A lane has 16 bytes from each half of the line.
                        Kind::Scaled if bits == 8 => (index / 16 * runs + run) * 16 + index % 16,
                        _ => run * run_length + index,
                    };
                    let value = element.decode(sources[source].field(lane, index * bits, bits));
                    values[position] = if self.negates(source, index) { -value } else { value };
                }
            }
        }
        lines
    }

    /// The modifiers that spread a factor over blocks and lanes, in those products where they mean that.
    fn broadcasts(&self) -> Mfma {
        if self.kind == Kind::Dense && !self.is_double() { self.modifiers.mfma } else { Mfma::default() }
    }

    /// The block whose A this block uses.
    fn block_of_a(&self, block: usize) -> usize {
        let Mfma { cbsz, abid, .. } = self.broadcasts();
        let sharing = (1 << cbsz).min(self.shape.blocks);
        block - block % sharing + usize::from(abid) % sharing
    }

    /// The lane that gives a factor's elements in place of `lane`.
    fn lane_of_factor(&self, source: usize, lane: usize) -> usize {
        match if source == B { usize::from(self.broadcasts().blgp) } else { 0 } {
            0 => lane,
            pattern @ (1 | 2) => 32 * (pattern - 1) + lane % 32,
            3 => (lane + 16) % 64,
            pattern => 16 * (pattern - 4) + lane % 16,
        }
    }

    /// Whether the element at this index in a lane of a factor is negated.
    fn negates(&self, source: usize, index: usize) -> bool {
        let modifiers = &self.modifiers;
        match self.result {
            Element::Integer(..) => false,
            _ if self.is_double() => has_bit(modifiers.mfma.blgp, source),
            _ => has_bit(if index.is_multiple_of(2) { modifiers.neg } else { modifiers.neg_hi }, source),
        }
    }

    /// Each lane of `exponents` has the scale of one run of one line.
    fn apply_scales(&self, lines: &mut [f64], exponents: &[u32]) {
        for (line, values) in lines.chunks_mut(self.shape.depth).enumerate() {
            for (position, value) in values.iter_mut().enumerate() {
                *value *= scale_factor(exponents[position / SCALE_RUN * self.shape.size + line] as u8);
            }
        }
    }

    /// The element of C that a lane has at this index.
    fn addend(&self, addends: Packed, lane: usize, index: usize) -> f64 {
        let at = if let Packed::Rows(_) = addends { self.result_bit(index) } else { 0 };
        let value = self.result.decode(addends.field(lane, at, self.result.bits()));
        // For C, `neg_hi` takes the magnitude.
        let value = if has_bit(self.modifiers.neg_hi, THIRD) { value.abs() } else { value };
        if self.negates(THIRD, 0) { -value } else { value }
    }

    /// Where a lane keeps its element of C and D with this index. RDNA 3 gives a 16-bit one the half that `op_sel` picks.
    fn result_bit(&self, index: usize) -> usize {
        match self.result.bits() {
            16 if self.shape.layout == Layout::Duplicated => {
                32 * index + 16 * usize::from(has_bit(self.modifiers.op_sel, THIRD))
            }
            bits => bits * index,
        }
    }

    /// The place of an element of a sparse A among its four. A register has room for several sets of `count` places.
    fn sparse_position(&self, positions: Packed, lane: usize, index: usize, count: usize) -> usize {
        let set = match self.modifiers.mfma {
            _ if !self.is_mfma() => self.modifiers.op_sel,
            Mfma { cbsz: 0, abid, .. } => abid,
            _ => 0,
        };
        positions.field(lane, 2 * (usize::from(set) * count + index) % 32, 2) as usize
    }
}
