//! Judges a run of compiled code by the interpreter's run of its IR.

use super::bits::read_le;
use super::interp::{FinalBuffer, FloatFormat, StoredFloat, interpret};
use super::{Launch, Outcome, RunError};
use crate::ir::Module;
use crate::target::Target;

/// Interprets the module, and fails at the first place where the outcome differs. A value that the IR stored as a float
/// may be `ulps` away, and any NaN equals any other.
pub fn compare(
    module: &Module,
    target: &Target,
    launch: &Launch,
    outcome: &Outcome,
    ulps: u64,
) -> Result<(), RunError> {
    let expected = interpret(module, target, launch).map_err(|error| RunError(format!("in the IR: {error}")))?;
    for (index, buffers) in expected.iter().zip(&outcome.buffers).enumerate() {
        if let (Some(expected), Some(actual)) = buffers
            && let Some(difference) = first_difference(expected, actual, ulps)
        {
            return Err(RunError(format!("argument {index} differs at byte {difference}")));
        }
    }
    Ok(())
}

/// Describes the first value that differs, starting with its offset.
fn first_difference(expected: &FinalBuffer, actual: &[u8], ulps: u64) -> Option<String> {
    if expected.bytes == actual {
        return None;
    }
    let mut differing = (0..actual.len()).filter(|&offset| expected.bytes[offset] != actual[offset]);
    differing.find_map(|offset| match expected.float_at(offset) {
        Some(float) => float_difference(float, &expected.bytes, actual, ulps),
        None => Some(dword_difference(offset, &expected.bytes, actual)),
    })
}

fn dword_difference(offset: usize, expected: &[u8], actual: &[u8]) -> String {
    let start = offset / 4 * 4;
    let end = actual.len().min(start + 4);
    let wanted = read_le(&expected[start..end]);
    let got = read_le(&actual[start..end]);
    format!("{start}: the IR gives the dword {wanted:#010x}, the compiled code {got:#010x}")
}

fn float_difference(float: StoredFloat, expected: &[u8], actual: &[u8], ulps: u64) -> Option<String> {
    let format = FloatFormat::ieee(float.ty);
    let wanted = read_le(&expected[float.bytes()]);
    let got = read_le(&actual[float.bytes()]);
    if format.distance(wanted, got) <= ulps {
        return None;
    }
    let show = |bits: u64| format!("{:?} ({bits:#x})", format.decode(bits));
    Some(format!("{}: the IR gives {}, the compiled code {}", float.offset, show(wanted), show(got)))
}
