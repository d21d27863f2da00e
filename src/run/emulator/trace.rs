//! Instructions and registers as text, for traces and faults.

use std::io::{self, Write};

use super::lanes::lanes_in;
use super::program::Program;
use super::step::Step;
use super::wave::Wave;
use crate::isa::{Flags, Form, Inst, Reg};

/// An address, with the instruction there if it holds one.
pub fn locate(program: &Program, address: u64) -> String {
    let location = program.image.describe(address);
    match instruction_text(program, address) {
        Some(text) => format!("{location}: {text}"),
        None => location,
    }
}

/// The instruction at an address in assembly, if there is one.
pub fn instruction_text(program: &Program, address: u64) -> Option<String> {
    if let Some(dual) = program.decode_dual(address) {
        let [first, second] =
            [dual.first, dual.second].map(|inst| Inst { form: Form::Dual, ..inst }.text(program.processor));
        return Some(format!("{first} :: {second}"));
    }
    Some(program.decode(address).ok()?.0.text(program.processor).to_string())
}

/// Prints an instruction that has just run, and the registers that it wrote.
pub fn print(out: &mut dyn Write, program: &Program, wave_index: usize, wave: &Wave, step: &Step) -> io::Result<()> {
    write!(out, "wave {wave_index} {:72}", locate(program, step.address))?;
    for reg in step.parts().iter().flat_map(|part| part.inst.written_in(program.processor.wave_size)) {
        if !reg.is_scalar() {
            for dword in 0..reg.width() {
                print_vgpr(out, wave, reg.part(dword, 1))?;
            }
        } else {
            let dwords: Vec<_> = wave.sgprs[reg.units()].iter().map(|dword| format!("{dword:08x}")).collect();
            write!(out, " {reg}={}", dwords.join(","))?;
        }
    }
    if step.info.has(Flags::WRITES_SCC) {
        write!(out, " scc={}", u8::from(wave.scc))?;
    }
    writeln!(out)
}

/// Prints the lanes up to the last active one. Equal neighbours are `value*count`, and an inactive lane is `-`.
fn print_vgpr(out: &mut dyn Write, wave: &Wave, reg: Reg) -> io::Result<()> {
    let shown = u64::BITS - wave.exec().leading_zeros();
    let mut values = vec![None; shown as usize];
    for lane in lanes_in(wave.exec()) {
        values[lane] = Some(wave.row(reg)[lane]);
    }

    let mut runs = Vec::new();
    for run in values.chunk_by(|a, b| a == b) {
        let value = run[0].map_or("-".into(), |value| format!("{value:x}"));
        runs.push(if run.len() > 1 { format!("{value}*{}", run.len()) } else { value });
    }
    write!(out, " {reg}=[{}]", runs.join(" "))
}
