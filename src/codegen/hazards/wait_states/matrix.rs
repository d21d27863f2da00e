//! The hazards of CDNA's matrix unit.
//!
//! An MFMA takes several *passes* of one wait state each, and nothing stalls for it. It reads its factors at the start,
//! and reads its addend and writes its result pass by pass. So most distances are its passes and a little more. Only a
//! chain of MFMAs that accumulate in the very same registers runs back to back.
//!
//! CDNA 1 has rules of its own, since its MFMAs accumulate in AGPRs alone, which only two copy instructions reach.

use crate::codegen::hazards::{is_in_role, reads, writes};
use crate::codegen::units::{is_dot_product, is_lane_access};
use crate::isa::{Flags, Form, Format, Inst, Opcode, Processor, Reg, Role};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MatrixHazard {
    ProductWrote(Product, Reg),
    ProductReadsAddend(Product, Reg),
    /// The matrix unit gets no result of the VALU forwarded.
    ValuWrote(Reg),
    /// A dot product forwards its result only to the addend of another of its kind.
    DotWrote(Opcode, Form, Reg),
    /// An f64 MFMA shares its multipliers with `v_fma_f64`.
    IssuedF64Product,
    /// On CDNA 1, `v_accvgpr_write_b32` wrote this AGPR, or `v_accvgpr_read_b32` this VGPR.
    CopyWrote(Reg),
    /// A memory access that follows this instruction does not wait for a write of its VGPRs just before it.
    HidesWrites,
}

/// What decides the timing of an MFMA.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Product {
    unit: Unit,
    passes: u8,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Unit {
    /// The manuals' XDL.
    Narrow,
    /// Their SGEMM, where [`Processor::has_separate_f32_mfma`].
    F32,
    /// Their DGEMM of 4 × 4 elements.
    SmallF64,
    /// That of 16 × 16.
    LargeF64,
}

impl Product {
    fn of(inst: &Inst, processor: &Processor) -> Option<Product> {
        use Opcode::*;
        let is_f32 = matches!(inst.opcode, v_mfma_f32_32x32x1_2b_f32 | v_mfma_f32_16x16x1_4b_f32)
            || matches!(inst.opcode, v_mfma_f32_4x4x1_16b_f32 | v_mfma_f32_32x32x2_f32 | v_mfma_f32_16x16x4_f32);
        let unit = match inst.opcode {
            opcode if opcode.info().format != Format::Mfma => return None,
            v_mfma_f64_4x4x4_4b_f64 => Unit::SmallF64,
            v_mfma_f64_16x16x4_f64 => Unit::LargeF64,
            _ if is_f32 && processor.has_separate_f32_mfma => Unit::F32,
            _ => Unit::Narrow,
        };
        Some(Product { unit, passes: processor.mfma_passes(inst.opcode) as u8 })
    }

    fn is_f64(self) -> bool {
        matches!(self.unit, Unit::SmallF64 | Unit::LargeF64)
    }

    /// The wait states before its result may be overwritten.
    fn until_written(self, processor: &Processor) -> u8 {
        match self.unit {
            Unit::Narrow => self.passes + 3 + u8::from(processor.late_mfma_results && self.passes > 2),
            Unit::F32 => self.passes + 2,
            Unit::SmallF64 => 6,
            Unit::LargeF64 => 11,
        }
    }

    /// The wait states before the VALU, or an MFMA as a factor, may read its result.
    fn until_readable(self, processor: &Processor) -> u8 {
        if self.unit == Unit::LargeF64 && processor.late_mfma_results { 19 } else { self.until_written(processor) }
    }

    /// The wait states before a memory access may read its result.
    fn until_storable(self, processor: &Processor) -> u8 {
        match self.unit {
            Unit::SmallF64 => 9,
            Unit::LargeF64 => 18,
            Unit::Narrow | Unit::F32 => self.until_written(processor),
        }
    }

    /// The wait states before `next` may have exactly its result as the addend.
    fn until_chained(self, next: Product, processor: &Processor) -> u8 {
        match (self.unit, next.unit) {
            (Unit::SmallF64, Unit::SmallF64) => 4,
            _ if self.passes == 2 && processor.has_separate_f32_mfma => 2,
            _ => 0,
        }
    }

    /// The wait states before `next` may have an addend that only overlaps its result.
    fn until_overlapped(self, next: Product, processor: &Processor) -> u8 {
        let is_late = processor.late_mfma_results;
        match (self.unit, next.unit) {
            (Unit::Narrow, _) if !processor.has_separate_f32_mfma => self.passes + u8::from(next.is_f64()),
            (Unit::Narrow, Unit::Narrow) => self.passes + 1 + u8::from(is_late),
            (Unit::Narrow, _) => self.passes + 1 + u8::from(is_late && self.passes > 2),
            (_, Unit::Narrow) => 0,
            (Unit::F32, _) => self.passes,
            (Unit::SmallF64, _) => 4,
            (Unit::LargeF64, _) if is_late => 17,
            (Unit::LargeF64, _) => 9,
        }
    }
}

pub fn uses_matrix_unit(inst: &Inst) -> bool {
    inst.opcode.info().format == Format::Mfma || is_copy(inst.opcode) || is_dot_product(inst.opcode)
}

/// Whether `inst` takes its VGPRs and exec to the matrix unit before the VALU's last results are there.
pub fn reads_vgprs_early(inst: &Inst, processor: &Processor) -> bool {
    inst.opcode.info().format == Format::Mfma
        || inst.opcode == Opcode::v_mfma_ld_scale_b32
        || inst.opcode == Opcode::v_accvgpr_write_b32 && !processor.has_unified_vgprs
}

fn is_copy(opcode: Opcode) -> bool {
    matches!(opcode, Opcode::v_accvgpr_read_b32 | Opcode::v_accvgpr_write_b32)
}

/// The register that a product adds to. A sparse one has its indices as the third source.
fn addend(inst: &Inst) -> Option<Reg> {
    inst.operand(if inst.opcode.info().has(Flags::TIED) { Role::Tied } else { Role::Src2 }).reg()
}

/// Whether a product reads `reg` other than as its addend.
fn reads_as_factor(inst: &Inst, reg: Reg) -> bool {
    is_in_role(inst, Role::Src0, reg)
        || is_in_role(inst, Role::Src1, reg)
        || inst.opcode.info().has(Flags::TIED) && is_in_role(inst, Role::Src2, reg)
}

pub fn for_each_hazard(inst: &Inst, processor: &Processor, mut report: impl FnMut(MatrixHazard)) {
    if !inst.opcode.info().format.is_valu() {
        return;
    }
    let product = Product::of(inst, processor);
    let is_cdna1_copy = is_copy(inst.opcode) && !processor.has_unified_vgprs;
    for reg in inst.written().filter(|reg| !reg.is_scalar()) {
        report(match product {
            Some(product) => MatrixHazard::ProductWrote(product, reg),
            None if is_cdna1_copy => MatrixHazard::CopyWrote(reg),
            None if is_dot_product(inst.opcode) && processor.has_unified_vgprs => {
                MatrixHazard::DotWrote(inst.opcode, inst.form, reg)
            }
            None => MatrixHazard::ValuWrote(reg),
        });
    }

    if let (Some(product @ Product { unit: Unit::Narrow, .. }), Some(reg)) = (product, addend(inst)) {
        report(MatrixHazard::ProductReadsAddend(product, reg));
    }
    let is_f64 = product.is_some_and(Product::is_f64);
    if is_f64 {
        report(MatrixHazard::IssuedF64Product);
    }
    if is_cdna1_copy || is_f64 && processor.f64_mfma_hides_writes {
        report(MatrixHazard::HidesWrites);
    }
}

impl MatrixHazard {
    pub fn max_wait_states(self, processor: &Processor) -> u8 {
        match self {
            Self::ProductWrote(product, _) => product.until_readable(processor).max(product.until_storable(processor)),
            Self::ProductReadsAddend(product, _) => product.passes - 1,
            Self::DotWrote(..) | Self::CopyWrote(_) => 3,
            Self::ValuWrote(_) | Self::IssuedF64Product => 2,
            Self::HidesWrites => 1,
        }
    }

    /// The wait states that must lie between its cause and `inst`.
    pub fn wait_states(self, inst: &Inst, processor: &Processor) -> u8 {
        let format = inst.opcode.info().format;
        if !format.is_valu() && !is_lane_access(inst) {
            return 0;
        }
        match self {
            Self::ProductWrote(product, reg) if processor.has_unified_vgprs => {
                after_product(product, reg, inst, processor)
            }
            Self::ProductWrote(product, reg) => after_cdna1_product(product, reg, inst),
            // A copy to an AGPR writes two wait states later than the VALU does.
            Self::ProductReadsAddend(product, reg) if format != Format::Mfma && writes(inst, reg) => {
                product.passes.saturating_sub(if processor.has_unified_vgprs { 1 } else { 3 })
            }
            Self::ValuWrote(reg) if reads_vgprs_early(inst, processor) && reads(inst, reg) => 2,
            Self::DotWrote(opcode, form, reg) => {
                let is_alike = (opcode, form) == (inst.opcode, inst.form);
                let must_wait =
                    if is_alike { reads_as_factor(inst, reg) } else { reads(inst, reg) || writes(inst, reg) };
                if must_wait { 3 } else { 0 }
            }
            Self::IssuedF64Product if matches!(inst.opcode, Opcode::v_fma_f64 | Opcode::v_fmac_f64) => 2,
            Self::CopyWrote(reg) => after_cdna1_copy(reg, inst, processor),
            Self::HidesWrites if is_lane_access(inst) => 1,
            _ => 0,
        }
    }
}

fn after_product(product: Product, result: Reg, inst: &Inst, processor: &Processor) -> u8 {
    if let Some(next) = Product::of(inst, processor) {
        return match addend(inst) {
            _ if reads_as_factor(inst, result) => product.until_readable(processor),
            Some(addend) if addend == result => product.until_chained(next, processor),
            Some(addend) if addend.overlaps(result) => product.until_overlapped(next, processor),
            _ => 0,
        };
    }
    if reads(inst, result) {
        if is_lane_access(inst) { product.until_storable(processor) } else { product.until_readable(processor) }
    } else if writes(inst, result) {
        product.until_written(processor)
    } else {
        0
    }
}

fn after_cdna1_product(product: Product, result: Reg, inst: &Inst) -> u8 {
    match inst.opcode {
        Opcode::v_accvgpr_read_b32 if reads(inst, result) => product.passes + 2,
        Opcode::v_accvgpr_write_b32 if writes(inst, result) => product.passes - 1,
        opcode if opcode.info().format != Format::Mfma => 0,
        _ if reads_as_factor(inst, result) => 4,
        _ if addend(inst).is_some_and(|addend| addend != result && addend.overlaps(result)) => 2,
        _ => 0,
    }
}

fn after_cdna1_copy(result: Reg, inst: &Inst, processor: &Processor) -> u8 {
    if result.is_vgpr() {
        let reads_early = reads_vgprs_early(inst, processor) || is_lane_access(inst);
        return if reads_early && reads(inst, result) { 2 } else { 0 };
    }
    match inst.opcode {
        Opcode::v_accvgpr_write_b32 if writes(inst, result) => 3,
        _ if reads_as_factor(inst, result) => 3,
        _ if reads(inst, result) => 1,
        _ => 0,
    }
}
