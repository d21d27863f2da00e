//! Inline assembly: turns its constraints into operands for the register allocator.

use std::ops::RangeInclusive;

use smallvec::SmallVec;

use super::Builder;
use crate::dag::inst::Operand;
use crate::dag::node::{Node, Pieces, Shape, Unit};
use crate::diag::{Error, Result};
use crate::ir::{FunctionAttrs, InlineAsm, Type, Value};
use crate::isa::{self, Bank, Processor, Reg};
use crate::mir;

/// The widest tuple of registers that an instruction can name.
const MAX_DWORDS: u32 = 32;
const MAX_OPERANDS: usize = 128;

/// These name no register that the allocator must know of: any statement is taken to change SCC.
/// The others are flags of hosts, which clang may add.
const IMPLIED_CLOBBERS: [&str; 7] = ["memory", "cc", "scc", "mode", "dirflag", "fpsr", "flags"];

type Operands = SmallVec<[Operand; 8]>;

/// The registers that a constraint allows.
#[derive(Clone, Copy)]
enum RegConstraint {
    Bank(Bank),
    Fixed(Reg),
    /// The value is copied to or from these, around the statement.
    Agprs(Reg),
}

impl RegConstraint {
    fn operand(self, node: Node) -> Operand {
        match self {
            RegConstraint::Bank(bank) => Operand::InBank(node, bank),
            RegConstraint::Fixed(reg) => Operand::Fixed(node, reg),
            RegConstraint::Agprs(reg) => Operand::Physical(reg),
        }
    }

    fn is_scalar(self) -> bool {
        match self {
            RegConstraint::Bank(bank) => bank == Bank::Scalar,
            RegConstraint::Fixed(reg) | RegConstraint::Agprs(reg) => reg.is_scalar(),
        }
    }

    /// An i1 in SGPRs is a lane mask. Any other value is its bits.
    fn shape_of(self, ty: Type) -> Shape {
        if ty == Type::I1 && self.is_scalar() { Shape::Bool } else { Shape::Dwords(ty.bits().div_ceil(32) as u8) }
    }
}

#[derive(Clone, Copy)]
struct Output {
    ty: Type,
    constraint: RegConstraint,
    node: Node,
}

/// A statement whose constraints are being read.
struct Statement {
    asm: mir::Asm,
    outputs: SmallVec<[Output; 4]>,
    sources: Operands,
    /// The constraint `a` takes AGPRs from here on, beyond all that any constraint names.
    free_agpr: u16,
}

impl Statement {
    fn is_tied(&self, output: u8) -> bool {
        self.asm.ties.iter().any(|&(tied, _)| tied == output)
    }

    /// Whether operands that must be apart are fixed to one register. `defs` are the outputs' operands.
    fn has_conflict(&self, defs: &[Operand]) -> bool {
        let early_clobbers = self.asm.early_clobbers.iter().filter(|&&output| !self.is_tied(output));
        let mut live_at_start: Operands = early_clobbers.map(|&output| defs[usize::from(output)]).collect();
        live_at_start.extend_from_slice(&self.sources);
        has_overlap(defs) || has_overlap(&live_at_start)
    }
}

fn mismatch() -> Error {
    Error::plain("the constraints of this inline assembly do not match its operands")
}

impl<'a> Builder<'a, '_> {
    pub(super) fn inline_asm(&mut self, inst: Value, source: &'a InlineAsm) -> Result<Pieces> {
        let statement = self.read_constraints(inst, source)?;
        let defs: Operands = statement.outputs.iter().map(|output| output.constraint.operand(output.node)).collect();
        if statement.has_conflict(&defs) {
            return Err(Error::plain("two operands of this inline assembly are fixed to one register"));
        }

        if self.context.module.may_write(self.body.op(inst)) {
            self.versions.write_all();
        }
        let op = mir::Op::Asm(self.mir.asms.push(statement.asm));
        if self.is_vector_arithmetic(source) {
            let pseudo = self.dag.pseudo(op, &defs, &statement.sources);
            self.dag.add_inst(pseudo);
        } else {
            self.dag.add_ordered_pseudo(op, &defs, &statement.sources);
        }

        let mut pieces = Pieces::new();
        for Output { ty, constraint, node } in statement.outputs {
            if let RegConstraint::Agprs(agprs) = constraint {
                let dwords = self.read_agprs(agprs);
                pieces.extend(self.unpack_bits(&dwords, ty));
            } else if self.dag[node].shape == Shape::Bool {
                pieces.push(node);
            } else {
                let dwords = self.dag.parts(node);
                pieces.extend(self.unpack_bits(&dwords, ty));
            }
        }
        Ok(pieces)
    }

    /// Whether a statement only computes VGPRs from its operands, so that it can be scheduled like any VALU instruction.
    fn is_vector_arithmetic(&mut self, source: &'a InlineAsm) -> bool {
        let is_plain_output = |text: &str| matches!(text, "=v" | "=&v");
        let is_plain_input = |text: &str| matches!(text, "v" | "s" | "i" | "n") || text.parse::<u8>().is_ok();
        source.promises().contains(FunctionAttrs::READNONE)
            && source.constraints.starts_with('=')
            && source.constraint_list().all(|text| is_plain_output(text) || is_plain_input(text))
            && *self.plain_asm_texts.entry(&source.text).or_insert_with(|| has_only_plain_valu(&source.text))
    }

    fn read_constraints(&mut self, inst: Value, source: &InlineAsm) -> Result<Statement> {
        let asm = mir::Asm::new(source.text.to_string(), self.body[inst].span);
        let names = source.constraints.split(['{', '}']).skip(1).step_by(2).filter_map(numbered_range);
        let ends = names.filter(|(bank, _)| *bank == "a").map(|(_, range)| range.end().saturating_add(1));
        let free_agpr = ends.max().unwrap_or(0);
        let mut statement = Statement { asm, outputs: SmallVec::new(), sources: Operands::new(), free_agpr };
        let mut results = self.leaves(self.body.ty(inst)).into_iter();
        let mut inputs = self.body.operands(inst).iter().copied();
        let default_bank = self.default_bank(self.body.operands(inst));

        for text in source.constraint_list() {
            if let Some(name) = text.strip_prefix('~') {
                statement.asm.clobbers.extend(clobbered(name.trim_matches(['{', '}']), self.dag.target.processor)?);
            } else if let Some(text) = text.strip_prefix('=') {
                let result = results.next().ok_or_else(mismatch)?;
                self.add_output(&mut statement, text, result.ty, default_bank)?;
            } else {
                let input = inputs.next().ok_or_else(mismatch)?;
                let source = match text.parse::<u8>() {
                    Ok(output) => self.tied_input(&mut statement, output, input)?,
                    Err(_) => self.untied_input(&mut statement, text, input)?,
                };
                statement.sources.push(source);
            }
        }

        let operand_count = statement.outputs.len() + statement.sources.len();
        if results.next().is_some() || inputs.next().is_some() || operand_count > MAX_OPERANDS {
            return Err(mismatch());
        }
        Ok(statement)
    }

    fn add_output(&mut self, statement: &mut Statement, text: &str, ty: Type, default_bank: Bank) -> Result<()> {
        if text.starts_with('&') {
            statement.asm.early_clobbers.push(statement.outputs.len() as u8);
        }
        let constraint = self.reg_constraint(statement, text.trim_start_matches('&'), ty, default_bank)?;
        let shape = constraint.shape_of(ty);
        let unit = if constraint.is_scalar() && shape != Shape::Bool { Unit::Scalar } else { Unit::Vector };
        statement.outputs.push(Output { ty, constraint, node: self.dag.temporary(shape, unit) });
        Ok(())
    }

    /// An input that shares the registers of an output.
    fn tied_input(&mut self, statement: &mut Statement, output: u8, value: Value) -> Result<Operand> {
        let Output { ty, constraint, .. } = *statement.outputs.get(usize::from(output)).ok_or_else(mismatch)?;
        let own = self.body.ty(value);
        let fits = own.bits() <= 32 * MAX_DWORDS && constraint.shape_of(own) == constraint.shape_of(ty);
        if !fits || statement.is_tied(output) {
            return Err(mismatch());
        }
        statement.asm.ties.push((output, statement.sources.len() as u8));
        Ok(self.register_input(value, constraint))
    }

    fn untied_input(&mut self, statement: &mut Statement, text: &str, value: Value) -> Result<Operand> {
        let ty = self.body.ty(value);
        if let Some(bits) = self.asm_constant(value)
            && !text.starts_with('{')
            && admits_constant(text, bits, ty, self.dag.target.processor)
        {
            return Ok(Operand::Imm(bits));
        }
        let default_bank = self.default_bank(&[value]);
        let constraint = self.reg_constraint(statement, text, ty, default_bank)?;
        Ok(self.register_input(value, constraint))
    }

    fn register_input(&mut self, value: Value, constraint: RegConstraint) -> Operand {
        let is_lane_mask = constraint.shape_of(self.body.ty(value)) == Shape::Bool;
        let node = if is_lane_mask { self.node(value) } else { self.bits_as_node(value) };
        if let RegConstraint::Agprs(agprs) = constraint {
            let dwords = self.dag.parts(node);
            self.write_agprs(agprs, &dwords);
        }
        constraint.operand(node)
    }

    /// A constant as the assembler is to read it: `true` is 1, and any other integer is sign-extended.
    fn asm_constant(&self, value: Value) -> Option<u64> {
        if self.body.ty(value) == Type::I1 {
            return Some(self.body.int(value)? as u64);
        }
        match self.body.signed_int(value).map(i64::try_from) {
            Some(Ok(number)) => Some(number as u64),
            _ => self.body.float_bits(value),
        }
    }

    /// The bank for the constraint `r`. LLVM takes an SGPR, which would lose a value that differs between lanes.
    fn default_bank(&mut self, inputs: &[Value]) -> Bank {
        let mut bank = Bank::Scalar;
        for &input in inputs {
            let pieces = self.pieces(input);
            if self.dag.unit_of(&pieces) == Unit::Vector {
                bank = Bank::Vector;
            }
        }
        bank
    }

    /// Reads a constraint on a register. Of a list of alternatives, `v` comes first, then `s`, `a` and `r`.
    fn reg_constraint(
        &self,
        statement: &mut Statement,
        text: &str,
        ty: Type,
        default_bank: Bank,
    ) -> Result<RegConstraint> {
        let is_indirect = text.contains('*');
        let constraint = if is_indirect || !(1..=32 * MAX_DWORDS).contains(&ty.bits()) {
            None
        } else if let Some(name) = text.strip_prefix('{') {
            self.fixed_constraint(name.trim_end_matches('}'), ty)
        } else if text.contains('v') {
            Some(RegConstraint::Bank(Bank::Vector))
        } else if text.contains('s') {
            Some(RegConstraint::Bank(Bank::Scalar))
        } else if text.contains('a') {
            let first = statement.free_agpr.saturating_add(statement.free_agpr % 2);
            statement.free_agpr = first.saturating_add(ty.bits().div_ceil(32) as u16);
            let fits = statement.free_agpr <= self.dag.target.processor.max_agprs;
            fits.then(|| RegConstraint::Agprs(Reg::agpr(first, ty.bits().div_ceil(32) as u8)))
        } else if text.contains(['r', 'X']) {
            Some(RegConstraint::Bank(default_bank))
        } else {
            None
        };
        constraint.ok_or_else(|| {
            Error::plain(format!("the inline assembly constraint '{text}' is not supported for this operand"))
        })
    }

    fn fixed_constraint(&self, name: &str, ty: Type) -> Option<RegConstraint> {
        let reg = register_named(name).or_else(|| Reg::named(name).filter(|reg| reg.is_agpr()))?;
        let constraint = if reg.is_agpr() { RegConstraint::Agprs(reg) } else { RegConstraint::Fixed(reg) };
        let width = match constraint.shape_of(ty) {
            Shape::Bool => self.dag.wave().mask_dwords,
            Shape::Dwords(count) => count,
        };
        if reg.width() == width && reg.exists_on(self.dag.target.processor) { Some(constraint) } else { None }
    }
}

/// Authors often leave the special registers out of the clobbers, so the text must not touch those either.
fn has_only_plain_valu(text: &str) -> bool {
    const SPECIAL: [&str; 6] = ["exec", "vcc", "m0", "scc", "cmpx", "lane"];
    text.lines().map(str::trim).all(|line| line.is_empty() || line.starts_with("v_"))
        && !SPECIAL.iter().any(|name| text.contains(name))
}

fn has_overlap(operands: &[Operand]) -> bool {
    let mut fixed: Vec<Reg> = Vec::new();
    for &operand in operands {
        if let Operand::Fixed(_, reg) = operand {
            if fixed.iter().any(|other| other.overlaps(reg)) {
                return true;
            }
            fixed.push(reg);
        }
    }
    false
}

/// Whether one of a constraint's letters takes this constant.
fn admits_constant(constraint: &str, bits: u64, ty: Type, processor: &Processor) -> bool {
    let number = bits as i64;
    let is_inline_integer = (-16..=64).contains(&number);
    let is_inline = |bits: u64, ty: isa::Type| isa::is_inline(bits, ty, processor);
    let operand_type = match ty.bits() {
        ..=16 => isa::Type::F16,
        17..=32 => isa::Type::F32,
        _ => isa::Type::F64,
    };
    let admits = |letter: char| match letter {
        'i' | 'n' => true,
        'I' => is_inline_integer,
        'J' => i16::try_from(number).is_ok(),
        'A' => is_inline(operand_type.truncate(bits), operand_type),
        'B' => ty.bits() <= 32 || i32::try_from(number).is_ok(),
        'C' => ty.bits() <= 32 || u32::try_from(number).is_ok() || is_inline_integer,
        _ => false,
    };
    match constraint.trim_start_matches('^') {
        "DA" => is_inline(bits >> 32, isa::Type::F32) && is_inline(bits & 0xffff_ffff, isa::Type::F32),
        "DB" => true,
        letters => letters.chars().any(admits),
    }
}

/// The registers that a constraint names: as in assembly, or as LLVM 4 did, with `VGPR0` or `SGPR0_SGPR1`.
fn register_named(name: &str) -> Option<Reg> {
    let name = name.to_lowercase().replace("flat_scr_", "flat_scratch_");
    if name == "flat_scr" {
        return Some(Reg::FLAT_SCRATCH);
    }
    if !name.contains("gpr") {
        // No value is kept in the other registers that assembly can name.
        return Reg::named(&name).filter(|&reg| !reg.is_agpr() && reg.ttmp_index().is_none() && reg != Reg::NULL);
    }
    let parts: Vec<Reg> = name.split('_').map(|part| Reg::named(&part.replace("gpr", ""))).collect::<Option<_>>()?;
    let whole = parts[0].part(0, parts.len().try_into().ok()?);
    let are_consecutive = (0..).zip(&parts).all(|(index, &part)| part == whole.part(index, 1));
    are_consecutive.then_some(whole)
}

/// The dwords that a clobber names, but for those in which this processor keeps no value.
fn clobbered(name: &str, processor: &Processor) -> Result<Vec<Reg>> {
    let lowercase = name.to_lowercase();
    if IMPLIED_CLOBBERS.contains(&lowercase.as_str()) {
        return Ok(Vec::new());
    }
    let mut dwords: Vec<Reg> = match (register_named(name), numbered_range(&lowercase)) {
        (Some(reg), _) => (0..reg.width()).map(|index| reg.part(index, 1)).collect(),
        (None, Some(("v", range))) => {
            range.take_while(|&index| index < Reg::VGPRS).map(|index| Reg::vgpr(index, 1)).collect()
        }
        (None, Some(("s", range))) => {
            range.take_while(|&index| index < Reg::SGPRS).map(|index| Reg::sgpr(index, 1)).collect()
        }
        (None, Some(("a" | "ttmp", _))) => Vec::new(),
        _ => return Err(Error::plain(format!("this inline assembly clobbers '{name}', which is no register"))),
    };
    dwords.retain(|reg| !reg.is_read_only() && (!reg.is_sgpr() || reg.index() < processor.max_sgprs));
    Ok(dwords)
}

/// The prefix and the numbers of a name such as `v7` or `v[0:39]`, however many registers that is.
fn numbered_range(name: &str) -> Option<(&str, RangeInclusive<u16>)> {
    let (prefix, numbers) = name.split_at(name.find(|next: char| !next.is_ascii_alphabetic())?);
    let numbers = numbers.trim_matches(['[', ']']);
    let (first, last) = numbers.split_once(':').unwrap_or((numbers, numbers));
    let range = first.trim().parse().ok()?..=last.trim().parse().ok()?;
    if range.is_empty() { None } else { Some((prefix, range)) }
}
