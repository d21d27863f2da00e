//! Inline assembly: its constraints, as operands for the register allocator.

use super::Builder;
use crate::dag::machine::{Machine, Operand};
use crate::dag::node::{Kind, Node, Pieces, Unit};
use crate::diag::{Error, Result};
use crate::ir::{InlineAsm, Type, Value};
use crate::isa::{self, Processor, Reg};
use crate::mir::{self, Bank, Effect};

/// The widest tuple of registers that an instruction can name.
const MAX_DWORDS: usize = 32;
const MAX_OPERANDS: usize = 128;

/// Where a constraint wants its operand.
#[derive(Clone, Copy)]
enum Home {
    Bank(Bank),
    Fixed(Reg),
}

impl Home {
    fn operand(self, node: Node) -> Operand {
        match self {
            Home::Bank(bank) => Operand::Banked(node, bank),
            Home::Fixed(reg) => Operand::Fixed(node, reg),
        }
    }

    fn is_scalar(self) -> bool {
        matches!(self, Home::Bank(Bank::Scalar)) || matches!(self, Home::Fixed(reg) if reg.is_scalar())
    }
}

impl Builder<'_, '_> {
    pub(super) fn inline_asm(&mut self, inst: Value, source: &InlineAsm) -> Result<Pieces> {
        let (template, span) = (source.text.to_string(), self.body[inst].span);
        let mut asm = mir::Asm {
            template,
            early_clobbers: Default::default(),
            ties: Default::default(),
            clobbers: Vec::new(),
            span,
        };
        let (mut outputs, mut inputs) = (self.leaves(self.body.ty(inst)).into_iter(), self.body.operands(inst).iter());
        let (mut results, mut sources) = (Vec::<(Type, Home, Node)>::new(), Vec::new());
        let natural = self.natural_bank(self.body.operands(inst));
        let mismatch = || Error::plain("the constraints of this inline assembly do not match its operands");
        for constraint in source.constraints.split(',').filter(|text| !text.is_empty()) {
            if let Some(name) = constraint.strip_prefix('~') {
                asm.clobbers.extend(clobbered(name.trim_matches(['{', '}']), self.dag.target.processor)?);
            } else if let Some(output) = constraint.strip_prefix('=') {
                let (ty, _) = outputs.next().ok_or_else(mismatch)?;
                asm.early_clobbers.extend(output.starts_with('&').then_some(results.len() as u8));
                let home = self.home(output.trim_start_matches('&'), ty, natural)?;
                let kind = if ty == Type::I1 && home.is_scalar() {
                    Kind::Bool
                } else {
                    Kind::Dwords(ty.bits().div_ceil(32) as u8)
                };
                let unit = if home.is_scalar() && kind != Kind::Bool { Unit::Scalar } else { Unit::Vector };
                results.push((ty, home, self.dag.temporary(kind, unit)));
            } else if let Ok(output) = constraint.parse::<u8>() {
                let (&(ty, home, _), &value) =
                    results.get(usize::from(output)).zip(inputs.next()).ok_or_else(mismatch)?;
                let shape = |ty: Type| (ty.bits().div_ceil(32), ty == Type::I1 && home.is_scalar());
                if shape(ty) != shape(self.body.ty(value)) || asm.ties.iter().any(|tie| tie.0 == output) {
                    return Err(mismatch());
                }
                asm.ties.push((output, sources.len() as u8));
                sources.push(self.asm_register(value, home));
            } else {
                sources.push(self.asm_input(constraint, *inputs.next().ok_or_else(mismatch)?)?);
            }
        }
        let defs: Vec<_> = results.iter().map(|&(_, home, node)| home.operand(node)).collect();
        if outputs.next().is_some() || inputs.next().is_some() || defs.len() + sources.len() > MAX_OPERANDS {
            return Err(mismatch());
        }
        let early = asm.early_clobbers.iter().filter(|&&def| asm.ties.iter().all(|tie| tie.0 != def));
        let apart: Vec<_> = early.map(|&def| defs[usize::from(def)]).chain(sources.iter().copied()).collect();
        if has_overlap(&defs) || has_overlap(&apart) {
            return Err(Error::plain("two operands of this inline assembly are fixed to one register"));
        }
        self.versions.write_all();
        let op = mir::Op::Asm(self.mir.asms.push(asm));
        self.dag.selected(Machine::pseudo(op, &defs, &sources).with_effect(Effect::Ordered));
        let pieces = |(ty, _, node): (Type, Home, Node)| match self.dag[node].kind {
            Kind::Bool => Pieces::from_slice(&[node]),
            _ => {
                let dwords = self.dag.parts(node);
                self.unpack_bits(&dwords, ty)
            }
        };
        Ok(results.into_iter().flat_map(pieces).collect())
    }

    /// LLVM takes `r` for an SGPR, which would lose a value that differs between lanes.
    fn natural_bank(&mut self, inputs: &[Value]) -> Bank {
        let pieces: Pieces = inputs.iter().flat_map(|&input| self.pieces(input)).collect();
        if self.dag.unit_of(&pieces) == Unit::Vector { Bank::Vector } else { Bank::Scalar }
    }

    /// `r`, and any list of alternatives with it, is taken as a register of the bank `natural`.
    fn home(&self, constraint: &str, ty: Type, natural: Bank) -> Result<Home> {
        let dwords = ty.bits().div_ceil(32) as usize;
        let fixed = constraint.strip_prefix('{').and_then(|name| register(name.trim_end_matches('}')));
        let fits = |reg: &Reg| usize::from(reg.width()) == if ty == Type::I1 && reg.is_scalar() { 2 } else { dwords };
        let home = match fixed {
            _ if !(1..=MAX_DWORDS).contains(&dwords) || constraint.contains('*') => None,
            Some(reg) => Some(reg).filter(|reg| fits(reg) && reg.exists_on(self.dag.target.processor)).map(Home::Fixed),
            None if constraint.starts_with('{') => None,
            None if constraint.contains('v') => Some(Home::Bank(Bank::Vector)),
            None if constraint.contains('s') => Some(Home::Bank(Bank::Scalar)),
            None => constraint.contains(['r', 'X']).then_some(Home::Bank(natural)),
        };
        home.ok_or_else(|| {
            Error::plain(format!("the inline assembly constraint '{constraint}' is not supported for this operand"))
        })
    }

    fn asm_input(&mut self, constraint: &str, value: Value) -> Result<Operand> {
        if let Some(bits) = self.asm_constant(value)
            && !constraint.starts_with('{')
            && admits_constant(constraint, bits, self.body.ty(value), self.dag.target.processor)
        {
            return Ok(Operand::Imm(bits));
        }
        let natural = self.natural_bank(&[value]);
        let home = self.home(constraint, self.body.ty(value), natural)?;
        Ok(self.asm_register(value, home))
    }

    /// A constant as the assembler is to read it: `true` is 1, and any other integer is sign-extended.
    fn asm_constant(&self, value: Value) -> Option<u64> {
        if self.body.ty(value) == Type::I1 {
            return self.body.int(value).map(|truth| truth as u64);
        }
        let integer = self.body.signed_int(value).and_then(|number| i64::try_from(number).ok());
        integer.map(|number| number as u64).or(self.body.float_bits(value))
    }

    fn asm_register(&mut self, value: Value, home: Home) -> Operand {
        let (pieces, ty) = (self.pieces(value), self.body.ty(value));
        let dwords = if ty == Type::I1 && home.is_scalar() { pieces } else { self.pack_bits(&pieces, ty) };
        home.operand(self.dag.tuple(&dwords))
    }
}

fn has_overlap(operands: &[Operand]) -> bool {
    let fixed: Vec<Reg> = operands
        .iter()
        .filter_map(|operand| if let Operand::Fixed(_, reg) = operand { Some(*reg) } else { None })
        .collect();
    fixed.iter().enumerate().any(|(index, reg)| fixed[..index].iter().any(|other| other.overlaps(*reg)))
}

/// Whether one of a constraint's letters takes this constant.
fn admits_constant(constraint: &str, bits: u64, ty: Type, processor: &Processor) -> bool {
    let number = bits as i64;
    let is_inline = |bits: u64, ty: isa::Type| isa::is_inline(bits, ty, processor);
    let operand_type = match ty.bits() {
        ..=16 => isa::Type::F16,
        17..=32 => isa::Type::F32,
        _ => isa::Type::F64,
    };
    let admits = |letter: char| match letter {
        'i' | 'n' => true,
        'I' => (-16..=64).contains(&number),
        'J' => i16::try_from(number).is_ok(),
        'A' => is_inline(operand_type.truncate(bits), operand_type),
        'B' => ty.bits() <= 32 || i32::try_from(number).is_ok(),
        'C' => ty.bits() <= 32 || u32::try_from(number).is_ok() || (-16..=64).contains(&number),
        _ => false,
    };
    match constraint.trim_start_matches('^') {
        "DA" => is_inline(bits >> 32, isa::Type::F32) && is_inline(bits & 0xffff_ffff, isa::Type::F32),
        "DB" => true,
        letters => letters.chars().any(admits),
    }
}

/// The registers that a constraint names: as in assembly, or as LLVM 4 did, with `VGPR0` or `SGPR0_SGPR1`.
fn register(name: &str) -> Option<Reg> {
    let name = name.to_lowercase().replace("flat_scr_", "flat_scratch_");
    if name == "flat_scr" {
        return Some(Reg::FLAT_SCRATCH);
    }
    if !name.contains("gpr") {
        return Reg::named(&name);
    }
    let parts: Vec<Reg> = name.split('_').map(|part| Reg::named(&part.replace("gpr", ""))).collect::<Option<_>>()?;
    let whole = parts[0].part(0, parts.len().try_into().ok()?);
    let are_consecutive = (0..).zip(&parts).all(|(index, &part)| part == whole.part(index, 1));
    are_consecutive.then_some(whole)
}

/// The dwords that a clobber names, but for those in which this processor keeps no value.
fn clobbered(name: &str, processor: &Processor) -> Result<Vec<Reg>> {
    // Inline assembly is always taken to change memory and SCC. The others are flags of hosts, which clang may add.
    const IMPLIED: [&str; 7] = ["memory", "cc", "scc", "mode", "dirflag", "fpsr", "flags"];
    let lowercase = name.to_lowercase();
    if IMPLIED.contains(&lowercase.as_str()) {
        return Ok(Vec::new());
    }
    let dwords: Vec<Reg> = match (register(name), numbered_range(&lowercase)) {
        (Some(reg), _) => (0..reg.width()).map(|index| reg.part(index, 1)).collect(),
        (None, Some(("v", range))) => {
            range.take_while(|&index| index < Reg::VGPRS).map(|at| Reg::vgpr(at, 1)).collect()
        }
        (None, Some(("s", range))) => {
            range.take_while(|&index| index < Reg::SGPRS).map(|at| Reg::sgpr(at, 1)).collect()
        }
        (None, Some(("a" | "ttmp", _))) => Vec::new(),
        _ => return Err(Error::plain(format!("this inline assembly clobbers '{name}', which is no register"))),
    };
    let holds_values = |reg: &Reg| !reg.is_read_only() && (!reg.is_sgpr() || reg.index() < processor.max_sgprs);
    Ok(dwords.into_iter().filter(holds_values).collect())
}

/// The file and the numbers of a name such as `v7` or `v[0:39]`, however many registers that is.
fn numbered_range(name: &str) -> Option<(&str, std::ops::RangeInclusive<u16>)> {
    let (file, numbers) = name.split_at(name.find(|next: char| !next.is_ascii_alphabetic())?);
    let numbers = numbers.trim_matches(['[', ']']);
    let (first, last) = numbers.split_once(':').unwrap_or((numbers, numbers));
    let range = first.trim().parse().ok()?..=last.trim().parse().ok()?;
    (!range.is_empty()).then_some((file, range))
}
