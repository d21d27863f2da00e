//! The buffer accesses that convert their data: `buffer_*_format_*` and `tbuffer_*`.
//!
//! An *element* in memory has up to four *components*. Its data format gives their widths, and its number format says
//! how each stands for a number. In registers a component is a 32-bit, or with `d16` a 16-bit, float or integer. For
//! example, the bytes `00 ff` in the data format 8_8 and the number format UNORM load as the floats 0.0 and 1.0.

use super::Memory;
use super::address::{Addressing, Buffer};
use super::transfer::merge_half;
use crate::ir::Sign;
use crate::isa::{AccessKind, Flags, Format, Half, Info, MemoryAccess, Reg};
use crate::run::emulator::fault::{Fault, fault};
use crate::run::emulator::lanes::lanes_in;
use crate::run::emulator::step::Step;
use crate::run::emulator::wave::Wave;
use crate::run::float::{Float, Rounding};

/// The components' widths in each data format from 1 on, from the lowest bits up. The names list them the other way.
const DATA_FORMATS: [&[u32]; 14] = [
    &[8],
    &[16],
    &[8, 8],
    &[32],
    &[16, 16],
    &[11, 11, 10],
    &[10, 11, 11],
    &[2, 10, 10, 10],
    &[10, 10, 10, 2],
    &[8, 8, 8, 8],
    &[32, 32],
    &[16, 16, 16, 16],
    &[32, 32, 32],
    &[32, 32, 32, 32],
];

/// How an instruction keeps components in its registers.
#[derive(Clone, Copy)]
pub struct RegisterShape {
    components: usize,
    packing: Packing,
}

#[derive(Clone, Copy)]
enum Packing {
    Dwords,
    /// Each VGPR holds two components of 16 bits.
    PackedHalves,
    /// Each VGPR holds one component of 16 bits, zero-extended.
    UnpackedHalves,
    /// The one component is the high half of the VGPR.
    HighHalf,
}

impl RegisterShape {
    /// Reads the shape from the end of an instruction's name, such as `_format_d16_xyz`.
    pub fn of(info: &Info) -> Option<RegisterShape> {
        let (_, suffix) = info.name.split_once("_format_")?;
        let components = suffix.split('_').find(|word| word.starts_with('x'))?.len();
        let packing = match suffix {
            "d16_hi_x" => Packing::HighHalf,
            _ if suffix.starts_with("d16") => Packing::PackedHalves,
            _ => Packing::Dwords,
        };
        Some(RegisterShape { components, packing })
    }

    /// The format of a component that is a float. An integer has the same width.
    fn float(self) -> Float {
        match self.packing {
            Packing::Dwords => Float::F32,
            _ => Float::F16,
        }
    }

    /// The VGPR of `data` that holds a component, and the part of it.
    fn position(self, data: Reg, component: usize) -> (Reg, Half) {
        let component = component as u8;
        match self.packing {
            Packing::Dwords | Packing::UnpackedHalves => (data.part(component, 1), Half::Whole),
            Packing::PackedHalves if component.is_multiple_of(2) => (data.part(component / 2, 1), Half::Low),
            Packing::PackedHalves | Packing::HighHalf => (data.part(component / 2, 1), Half::High),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum NumberFormat {
    /// An integer that stands for a float from 0 or -1 to 1.
    Normalized(Sign),
    /// An integer that stands for the float of the same value.
    Scaled(Sign),
    Integer(Sign),
    /// OpenGL's older signed normalised format, in which `x` stands for `(2x + 1) / (2^width - 1)`.
    OpenGlNormalized,
    Float,
}

/// What a component in the registers is, by the descriptor's `DST_SEL` for it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Selection {
    Zero,
    One,
    /// The element's component with this index.
    Component(usize),
}

/// The layout of an element in memory, and its mapping to the components in registers.
struct ElementFormat {
    widths: &'static [u32],
    number: NumberFormat,
    selections: [Selection; 4],
}

impl ElementFormat {
    /// A typed instruction states the format itself, and takes the components in order. Others read the descriptor.
    fn of(wave: &Wave, step: &Step) -> Result<ElementFormat, Fault> {
        if step.info.format == Format::Mtbuf {
            let format = u32::from(step.inst.modifiers.buffer_format);
            return ElementFormat::new(format & 15, format >> 4, [0, 1, 2, 3].map(Selection::Component));
        }
        let flags = Buffer::of(wave, step)?.flags;
        let selections = [0, 3, 6, 9].map(|at| match flags >> at & 7 {
            1 => Selection::One,
            code @ 4.. => Selection::Component(code as usize - 4),
            _ => Selection::Zero,
        });
        ElementFormat::new(flags >> 15 & 15, flags >> 12 & 7, selections)
    }

    fn new(data_format: u32, number_format: u32, selections: [Selection; 4]) -> Result<ElementFormat, Fault> {
        let Some(&widths) = DATA_FORMATS.get((data_format as usize).wrapping_sub(1)) else {
            return Err(fault!("the buffer data format {data_format} is invalid"));
        };
        let number = match number_format {
            0 => NumberFormat::Normalized(Sign::Unsigned),
            1 => NumberFormat::Normalized(Sign::Signed),
            2 => NumberFormat::Scaled(Sign::Unsigned),
            3 => NumberFormat::Scaled(Sign::Signed),
            4 => NumberFormat::Integer(Sign::Unsigned),
            5 => NumberFormat::Integer(Sign::Signed),
            6 => NumberFormat::OpenGlNormalized,
            _ => NumberFormat::Float,
        };
        if number == NumberFormat::Float && widths.iter().any(|&width| width < 10) {
            return Err(fault!("the buffer data format {data_format} is too narrow for floats"));
        }
        Ok(ElementFormat { widths, number, selections })
    }

    fn bytes(&self) -> u8 {
        (self.widths.iter().sum::<u32>() / 8) as u8
    }

    /// The lowest bit of one of the element's components.
    fn start_of(&self, component: usize) -> u32 {
        self.widths[..component].iter().sum()
    }

    /// The value of one component in the registers, where a float has the format `register`.
    fn unpack(&self, element: u128, component: usize, register: Float) -> u32 {
        let value = match self.selections[component] {
            Selection::One if matches!(self.number, NumberFormat::Integer(_)) => 1,
            Selection::One => register.one(),
            Selection::Component(index) if index < self.widths.len() => {
                let width = self.widths[index];
                let bits = (element >> self.start_of(index)) as u64 & low_mask(width);
                self.number.decode(bits, width, register)
            }
            Selection::Zero | Selection::Component(_) => 0,
        };
        (value & low_mask(register.bits())) as u32
    }

    /// The element for the components in the registers. Those of its own that none is selected for are 0.
    fn pack(&self, values: &[u32], register: Float) -> Result<u128, Fault> {
        let mut element = 0;
        for (index, &width) in self.widths.iter().enumerate() {
            let source = self.selections.iter().position(|&selection| selection == Selection::Component(index));
            if let Some(&value) = source.and_then(|component| values.get(component)) {
                let bits = self.number.encode(u64::from(value) & low_mask(register.bits()), width, register)?;
                element |= u128::from(bits & low_mask(width)) << self.start_of(index);
            }
        }
        Ok(element)
    }
}

impl NumberFormat {
    /// Converts a component of `width` bits in memory to its value in a register.
    fn decode(self, bits: u64, width: u32, register: Float) -> u64 {
        let to_float = |value: f64| register.round_f64(value, Rounding::Nearest);
        match self {
            NumberFormat::Integer(sign) => sign.extend(bits, width) as u64,
            NumberFormat::Scaled(sign) => to_float(sign.extend(bits, width) as f64),
            NumberFormat::Normalized(sign) => {
                let [_, largest] = integer_range(sign, width);
                // The most negative integer would stand for a little less than -1.
                to_float((sign.extend(bits, width) as f64 / largest as f64).max(-1.0))
            }
            NumberFormat::OpenGlNormalized => {
                to_float((2 * Sign::Signed.extend(bits, width) + 1) as f64 / low_mask(width) as f64)
            }
            NumberFormat::Float => convert_float(bits, float_in_memory(width), register),
        }
    }

    /// Converts a value in a register to a component of `width` bits in memory. A value out of range saturates.
    fn encode(self, value: u64, width: u32, register: Float) -> Result<u64, Fault> {
        match self {
            NumberFormat::Integer(sign) => {
                let [least, largest] = integer_range(sign, width);
                Ok(sign.extend(value, register.bits()).clamp(least, largest) as u64)
            }
            NumberFormat::Normalized(sign) => {
                let [_, largest] = integer_range(sign, width);
                let least = if sign == Sign::Signed { -1.0 } else { 0.0 };
                let scaled = register.to_f64(value).clamp(least, 1.0) * largest as f64;
                Ok(scaled.round_ties_even() as i64 as u64)
            }
            NumberFormat::Float => {
                let format = float_in_memory(width);
                let has_sign_bit = format.bits() == width;
                let is_negative = value & register.sign() != 0 && !register.is_nan(value);
                Ok(if is_negative && !has_sign_bit { 0 } else { convert_float(value, register, format) })
            }
            NumberFormat::Scaled(_) | NumberFormat::OpenGlNormalized => {
                Err(fault!("the buffer's number format can only be loaded"))
            }
        }
    }
}

/// The floats of 10 and 11 bits have a half's exponent and no sign: their format's sign bit lies beyond their width.
fn float_in_memory(width: u32) -> Float {
    match width {
        32 => Float::F32,
        16 => Float::F16,
        _ => Float { exponent_bits: 5, fraction_bits: width - 5 },
    }
}

/// A float that keeps its format keeps its bits, even as a signalling NaN.
fn convert_float(bits: u64, from: Float, to: Float) -> u64 {
    if from == to { bits } else { from.convert(bits, to, Rounding::Nearest) }
}

fn low_mask(width: u32) -> u64 {
    (1 << width) - 1
}

/// The least and the largest integer of a width.
fn integer_range(sign: Sign, width: u32) -> [i64; 2] {
    match sign {
        Sign::Signed => [-1 << (width - 1), (1 << (width - 1)) - 1],
        Sign::Unsigned => [0, (1 << width) - 1],
    }
}

impl Memory<'_> {
    pub(super) fn formatted_access(
        &mut self,
        wave: &mut Wave,
        step: &Step,
        mut shape: RegisterShape,
    ) -> Result<(), Fault> {
        if matches!(shape.packing, Packing::PackedHalves) && self.program.processor.has_unpacked_d16_format {
            shape.packing = Packing::UnpackedHalves;
        }
        let format = ElementFormat::of(wave, step)?;
        if step.info.has(Flags::STORE) {
            self.formatted_store(wave, step, shape, &format)
        } else if step.info.has(Flags::LDS_DMA) {
            self.formatted_load_to_lds(wave, step, &format)
        } else {
            self.formatted_load(wave, step, shape, &format)
        }
    }

    fn formatted_load(
        &mut self,
        wave: &mut Wave,
        step: &Step,
        shape: RegisterShape,
        format: &ElementFormat,
    ) -> Result<(), Fault> {
        let from = self.vector_locations(wave, step, MemoryAccess::new(AccessKind::Load, format.bytes()))?;
        for lane in lanes_in(wave.exec()) {
            let element = self.read(wave, lane, from[lane], format.bytes().into())?;
            for component in 0..shape.components {
                let (vgpr, half) = shape.position(step.def(0), component);
                let dword = &mut wave.row_mut(vgpr)[lane];
                *dword = merge_half(*dword, format.unpack(element, component, shape.float()), half);
            }
        }
        Ok(())
    }

    fn formatted_load_to_lds(&mut self, wave: &mut Wave, step: &Step, format: &ElementFormat) -> Result<(), Fault> {
        let access = MemoryAccess::new(AccessKind::Load, format.bytes());
        let from = self.vector_locations(wave, step, access)?;
        let to = Addressing::new(wave, step, access, self.program.processor).lds_locations_from_m0()?;
        for lane in lanes_in(wave.exec()) {
            let element = self.read(wave, lane, from[lane], format.bytes().into())?;
            self.write(wave, lane, to[lane], &format.unpack(element, 0, Float::F32).to_le_bytes())?;
        }
        Ok(())
    }

    fn formatted_store(
        &mut self,
        wave: &mut Wave,
        step: &Step,
        shape: RegisterShape,
        format: &ElementFormat,
    ) -> Result<(), Fault> {
        let data = step.stored().next().expect("a store has data");
        let to = self.vector_locations(wave, step, MemoryAccess::new(AccessKind::Store, format.bytes()))?;
        for lane in lanes_in(wave.exec()) {
            let values = &mut [0; 4][..shape.components];
            for (component, value) in values.iter_mut().enumerate() {
                let (vgpr, half) = shape.position(data, component);
                let dword = wave.row(vgpr)[lane];
                *value = if half == Half::High { dword >> 16 } else { dword };
            }
            let element = format.pack(values, shape.float())?;
            self.write(wave, lane, to[lane], &element.to_le_bytes()[..format.bytes().into()])?;
        }
        Ok(())
    }
}
