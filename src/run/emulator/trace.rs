//! Instructions and registers as text, for traces and faults.

use std::io::{self, Write};

use super::object::Program;
use super::step::Step;
use super::wave::Wave;
use super::{LANES, active};
use crate::isa::{Flags, Reg};

/// An address, with the instruction there if it holds one.
pub fn locate(program: &Program, address: u64) -> String {
    let place = program.image.describe(address);
    match program.decode(address) {
        Ok((inst, _)) => format!("{place}: {}", inst.text(program.processor)),
        Err(_) => place,
    }
}

/// Prints an instruction that has just run, and the registers that it wrote.
pub fn print(out: &mut dyn Write, program: &Program, index: usize, wave: &Wave, step: &Step) -> io::Result<()> {
    write!(out, "wave {index} {:72}", locate(program, step.address))?;
    for reg in step.inst.written() {
        if reg.is_vgpr() {
            (0..reg.width()).try_for_each(|dword| print_vgpr(out, wave, reg.part(dword, 1)))?;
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

/// Prints runs of lanes as `value*count`, with `-` for inactive ones, as far as the last active lane.
fn print_vgpr(out: &mut dyn Write, wave: &Wave, reg: Reg) -> io::Result<()> {
    let mut lanes = vec![None; LANES - wave.exec().leading_zeros() as usize];
    active(wave.exec()).for_each(|lane| lanes[lane] = Some(wave.row(reg)[lane]));
    let runs = lanes.chunk_by(|a, b| a == b).map(|run| {
        let value = run[0].map_or("-".into(), |value| format!("{value:x}"));
        if run.len() > 1 { format!("{value}*{}", run.len()) } else { value }
    });
    write!(out, " {reg}=[{}]", runs.collect::<Vec<_>>().join(" "))
}
