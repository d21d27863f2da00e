//! Judges a run of compiled code by the interpreter's run of its IR.

use super::interp::{Buffer, FloatRules, Format, interpret};
use super::{Launch, Outcome, RunError};
use crate::ir::{Function, Module};
use crate::target::{Contract, Denormals, MultiplyAdd, Target};

/// Interprets the module, and fails at the first place where the outcome differs. A value that the IR stored as a float
/// may be `ulps` away, and any NaN equals any other.
pub fn compare(
    module: &Module,
    target: &Target,
    launch: &Launch,
    outcome: &Outcome,
    ulps: u64,
) -> Result<(), RunError> {
    let rules = |kernel: &Function| {
        let target = target.for_function(|key| kernel.attribute(key));
        let (mode, may_fuse) = (target.float_mode, target.contract != Contract::Off);
        FloatRules {
            flushes_f32: mode.f32 != Denormals::Keep,
            flushes_f64_f16: mode.f64_f16 != Denormals::Keep,
            fuses: FloatRules::TYPES.map(|ty| target.multiply_add(ty.bits(), may_fuse) == Some(MultiplyAdd::Fused)),
        }
    };
    let expected = interpret(module, launch, rules).map_err(|error| RunError(format!("in the IR: {error}")))?;
    let pairs = expected.iter().zip(&outcome.buffers).enumerate();
    let mut differences = pairs.filter_map(|(index, (expected, actual))| {
        let difference = first_difference(expected.as_ref()?, actual.as_ref()?, ulps)?;
        Some(RunError(format!("argument {index} differs at byte {difference}")))
    });
    differences.next().map_or(Ok(()), Err)
}

fn first_difference(expected: &Buffer, actual: &[u8], ulps: u64) -> Option<String> {
    let word = |bytes: &[u8], start: usize, size| {
        bytes[start..].iter().take(size).rev().fold(0, |high, &byte| high << 8 | u64::from(byte))
    };
    (0..actual.len()).filter(|&offset| expected.bytes[offset] != actual[offset]).find_map(|offset| {
        let before = &expected.floats[..expected.floats.partition_point(|&(start, _)| start <= offset)];
        let Some(&(start, ty)) = before.last().filter(|&&(start, ty)| offset < start + ty.bits() as usize / 8) else {
            let start = offset / 4 * 4;
            let [wanted, got] = [&expected.bytes, actual].map(|bytes| word(bytes, start, 4));
            return Some(format!("{start}: the IR gives the dword {wanted:#010x}, the compiled code {got:#010x}"));
        };
        let format = Format::of(ty, FloatRules::default());
        let [wanted, got] = [&expected.bytes, actual].map(|bytes| word(bytes, start, ty.bits() as usize / 8));
        let [wanted_text, got_text] =
            [wanted, got].map(|bits| format!("{:?} ({bits:#x})", format.decode(&bits.into())));
        (format.distance(wanted, got) > ulps)
            .then(|| format!("{start}: the IR gives {wanted_text}, the compiled code {got_text}"))
    })
}
