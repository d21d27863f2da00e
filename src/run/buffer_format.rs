//! The formats between which typed and formatted buffer accesses convert, for the emulator and the interpreter alike.
//!
//! An *element* in memory has up to four *components*. Its data format gives their widths, and its number format says
//! how each stands for a number. In registers a component is a 32-bit, or with `d16` a 16-bit, float or integer. For
//! example, the bytes `00 ff` in the data format 8_8 and the number format UNORM load as the floats 0.0 and 1.0.

use super::float::{Float, Rounding};
use crate::ir::Sign;
use crate::isa::Processor;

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

/// Splits one of RDNA's unified formats into a data format and a number format. They count the valid pairs, from 1 on.
fn split_unified(format: u32, processor: &Processor) -> Result<(u32, u32), String> {
    const FIXED: &[u32] = &[0, 1, 2, 3, 4, 5];
    const ALL: &[u32] = &[0, 1, 2, 3, 4, 5, 7];
    const OF_DWORDS: &[u32] = &[4, 5, 7];
    let number_formats = |data_format: u32| match data_format {
        6 | 7 if processor.has_few_packed_formats => &[7][..],
        8 if processor.has_few_packed_formats => &[0, 1, 4, 5],
        1 | 3 | 8..=10 => FIXED,
        4 | 11 | 13 | 14 => OF_DWORDS,
        _ => ALL,
    };
    let data_formats = 1..=DATA_FORMATS.len() as u32;
    let mut pairs = data_formats.flat_map(|data| number_formats(data).iter().map(move |&number| (data, number)));
    pairs.nth((format as usize).wrapping_sub(1)).ok_or_else(|| format!("the buffer format {format} is invalid"))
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

impl Selection {
    fn of_descriptor(flags: u32) -> [Selection; 4] {
        [0, 3, 6, 9].map(|at| match flags >> at & 7 {
            1 => Selection::One,
            code @ 4.. => Selection::Component(code as usize - 4),
            _ => Selection::Zero,
        })
    }
}

/// The layout of an element in memory, and its mapping to the components in registers.
pub struct ElementFormat {
    widths: &'static [u32],
    number: NumberFormat,
    selections: [Selection; 4],
}

impl ElementFormat {
    /// The format that a typed access states itself. It takes the components in order.
    pub fn stated(format: u8) -> Result<ElementFormat, String> {
        ElementFormat::new(u32::from(format & 15), u32::from(format >> 4), [0, 1, 2, 3].map(Selection::Component))
    }

    /// The format in the last dword of a descriptor.
    pub fn of_descriptor(flags: u32) -> Result<ElementFormat, String> {
        ElementFormat::new(flags >> 15 & 15, flags >> 12 & 7, Selection::of_descriptor(flags))
    }

    /// Like [`ElementFormat::stated`], in the numbering of this processor.
    pub fn stated_on(format: u8, processor: &Processor) -> Result<ElementFormat, String> {
        if !processor.has_unified_buffer_formats {
            return ElementFormat::stated(format);
        }
        let (data_format, number_format) = split_unified(format.into(), processor)?;
        ElementFormat::new(data_format, number_format, [0, 1, 2, 3].map(Selection::Component))
    }

    /// Like [`ElementFormat::of_descriptor`], in the numbering of this processor.
    pub fn of_descriptor_on(flags: u32, processor: &Processor) -> Result<ElementFormat, String> {
        if !processor.has_unified_buffer_formats {
            return ElementFormat::of_descriptor(flags);
        }
        let field = if processor.has_few_packed_formats { 63 } else { 127 };
        let (data_format, number_format) = split_unified(flags >> 12 & field, processor)?;
        ElementFormat::new(data_format, number_format, Selection::of_descriptor(flags))
    }

    fn new(data_format: u32, number_format: u32, selections: [Selection; 4]) -> Result<ElementFormat, String> {
        let Some(&widths) = DATA_FORMATS.get((data_format as usize).wrapping_sub(1)) else {
            return Err(format!("the buffer data format {data_format} is invalid"));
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
            return Err(format!("the buffer data format {data_format} is too narrow for floats"));
        }
        Ok(ElementFormat { widths, number, selections })
    }

    pub fn bytes(&self) -> u8 {
        (self.widths.iter().sum::<u32>() / 8) as u8
    }

    /// The lowest bit of one of the element's components.
    fn start_of(&self, component: usize) -> u32 {
        self.widths[..component].iter().sum()
    }

    /// The value of one component in the registers, where a float has the format `register`.
    pub fn unpack(&self, element: u128, component: usize, register: Float) -> u32 {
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
    pub fn pack(&self, values: &[u32], register: Float) -> Result<u128, String> {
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
    fn encode(self, value: u64, width: u32, register: Float) -> Result<u64, String> {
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
                Err("the buffer's number format can only be loaded".into())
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
