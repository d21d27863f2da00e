//! Inline assembly that is made of 32-bit moves and logic, run for one work-item.
//!
//! That is enough to judge how a compiler treats constraints, ties and clobbers. Each operand and each register that
//! the text names is a variable of its own, as if no two shared a register. A register may be read only after the
//! statement has written it. Any other assembly is refused.

use super::Interpreted;
use super::item::ReadyInst;
use super::value::Datum;
use crate::ir::{InlineAsm, Type, Types};
use rustc_hash::FxHashMap;

/// Runs a statement, and gives its result if it has one.
pub fn run(asm: &InlineAsm, types: &Types, ready: &ReadyInst) -> Interpreted<Option<Datum>> {
    let constraints: Vec<&str> = asm.constraints.split(',').filter(|text| !text.is_empty()).collect();
    let output_count = constraints.iter().filter(|text| text.starts_with('=')).count();
    let input_constraints = constraints.iter().filter(|text| !text.starts_with(['=', '~']));

    let mut variables = Variables::default();
    for (index, (constraint, arg)) in input_constraints.zip(ready.args).enumerate() {
        variables.operands.insert(output_count + index, arg.clone());
        if let Ok(tied_output) = constraint.parse() {
            variables.operands.insert(tied_output, arg.clone());
        }
    }
    for line in asm.text.lines() {
        let code = line.split(';').next().unwrap_or_default().trim();
        if !code.is_empty() {
            variables.execute(code).ok_or_else(|| format!("the interpreter cannot run the assembly '{code}'"))?;
        }
    }

    let output_types = match ready.ty {
        Type::Void => return Ok(None),
        Type::Aggregate(_) => types.members(ready.ty).map(|(ty, _)| ty).collect(),
        ty => vec![ty],
    };
    let mut outputs = Vec::new();
    for (index, ty) in output_types.into_iter().enumerate() {
        let output = variables.operands.get(&index).ok_or("inline assembly leaves an output unwritten")?;
        outputs.push(match output {
            Datum::Bits(bits) => Datum::unpacked(bits.clone(), ty),
            vector => vector.clone(),
        });
    }
    Ok(if ready.ty.is_aggregate() { Some(outputs.into_iter().collect()) } else { outputs.pop() })
}

#[derive(Default)]
struct Variables<'a> {
    /// By their number in the template.
    operands: FxHashMap<usize, Datum>,
    registers: FxHashMap<&'a str, u32>,
}

impl<'a> Variables<'a> {
    /// Gives `None` for an instruction or an operand that is not understood.
    fn execute(&mut self, line: &'a str) -> Option<()> {
        let (mnemonic, operands) = line.split_once(char::is_whitespace)?;
        if mnemonic == "s_nop" {
            return Some(());
        }
        let mut operands = operands.split(',').map(str::trim);
        let destination = operands.next()?;
        let sources: Vec<u32> = operands.map(|operand| self.read(operand)).collect::<Option<_>>()?;
        let result = match (mnemonic, &sources[..]) {
            ("v_mov_b32" | "s_mov_b32", &[x]) => x,
            ("v_not_b32" | "s_not_b32", &[x]) => !x,
            ("v_and_b32" | "s_and_b32", &[x, y]) => x & y,
            ("v_or_b32" | "s_or_b32", &[x, y]) => x | y,
            ("v_xor_b32" | "s_xor_b32", &[x, y]) => x ^ y,
            _ => return None,
        };
        if let Some(number) = destination.strip_prefix('$') {
            self.operands.insert(number.parse().ok()?, u64::from(result).into());
        } else if destination.starts_with("exec") {
            return None;
        } else {
            self.registers.insert(destination, result);
        }
        Some(())
    }

    fn read(&self, operand: &str) -> Option<u32> {
        if let Some(number) = operand.strip_prefix('$') {
            let Datum::Bits(bits) = self.operands.get(&number.parse().ok()?)? else { return None };
            return bits.try_into().ok();
        }
        if let Some(digits) = operand.strip_prefix("0x") {
            return u32::from_str_radix(digits, 16).ok();
        }
        if let Ok(number) = operand.parse::<i64>() {
            return Some(number as u32);
        }
        self.registers.get(operand).copied()
    }
}
