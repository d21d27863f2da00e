//! Operations across a wave's lanes. The active lanes are those that wait at the same instruction, on the same trip of
//! each loop around it: lanes that part meet again as early as they can.

use super::item::{Item, State};
use super::operation::{Calculator, unknown};
use super::value::Datum;
use super::{Fault, Program};
use crate::ir::{Body, FloatPredicate, IntPredicate, Intrinsic, Op, Type, Value};
use crate::run::RunError;

/// Does the operation that the lanes furthest behind wait for. Returns whether any waited.
pub fn resume_earliest(program: &Program, wave: &mut [Item]) -> Result<bool, RunError> {
    let progress: Vec<_> =
        wave.iter().map(|item| (item.state == State::AtWaveOperation).then(|| item.progress(program))).collect();
    let Some(earliest) = progress.iter().flatten().min() else { return Ok(false) };
    let is_active = |lane: &usize| progress[*lane].as_ref() == Some(earliest);
    let lanes: Vec<_> =
        (0..wave.len()).filter(is_active).map(|lane| (lane, wave[lane].waiting_operands(program))).collect();
    let (body, inst) = wave[lanes[0].0].next(program);
    let operation = Operation { program, body, inst, lanes: &lanes };
    for (lane, args) in &lanes {
        let result = operation.result(*lane, args).map_err(|fault| wave[*lane].describe(program, &fault))?;
        wave[*lane].resume(program, result);
    }
    Ok(true)
}

struct Operation<'a> {
    program: &'a Program<'a>,
    body: &'a Body,
    inst: Value,
    /// The active lanes and their operands.
    lanes: &'a [(usize, Vec<Datum>)],
}

impl Operation<'_> {
    /// An operand in another lane, if that one is active.
    fn operand_in(&self, lane: usize, operand: usize) -> Option<Datum> {
        self.lanes.iter().find(|(active, _)| *active == lane).map(|(_, args)| args[operand].clone())
    }

    fn ballot(&self, holds: impl Fn(&[Datum]) -> Result<Datum, Fault>) -> Result<Datum, Fault> {
        let mask = self.lanes.iter().map(|(lane, args)| Ok(holds(args)?.word() << lane)).sum::<Result<u64, Fault>>()?;
        Ok(Datum::wrapped(mask.into(), self.body.ty(self.inst).bits()))
    }

    fn compare(&self, op: Option<Op>) -> Result<Datum, Fault> {
        let (op, ty) = (op.ok_or("no such predicate")?, self.body.ty(self.body.operand(self.inst, 0)));
        let calculator = Calculator { types: &self.program.module.types, rules: self.program.rules };
        self.ballot(|args| calculator.compute(op, Type::I1, &[(ty, &args[0]), (ty, &args[1])]))
    }

    fn result(&self, lane: usize, args: &[Datum]) -> Result<Option<Datum>, Fault> {
        use Intrinsic::*;
        let (op, ty) = (self.body.op(self.inst), self.body.ty(self.inst));
        let (Op::Intrinsic(intrinsic), true) = (op, ty != Type::Void) else { return Ok(None) };
        let word = |index: usize| args[index].word() as usize;
        let zero = || Datum::zero(&self.program.module.types, ty);
        Ok(Some(match intrinsic {
            Ballot => self.ballot(|args| Ok(args[0].clone()))?,
            WaveICmp => self.compare(IntPredicate::ALL.get(word(2).wrapping_sub(32)).copied().map(Op::ICmp))?,
            WaveFCmp => self.compare(FloatPredicate::ALL.get(word(2)).copied().map(Op::FCmp))?,
            ReadFirstLane => self.lanes[0].1[0].clone(),
            ReadLane => self.operand_in(word(1) % 64, 0).ok_or("an inactive lane is read")?,
            WriteLane => args[if word(1) % 64 == lane { 0 } else { 2 }].clone(),
            DsBpermute => self.operand_in(word(0) / 4 % 64, 1).unwrap_or_else(zero),
            DsPermute => {
                let sender = self.lanes.iter().rfind(|(_, args)| args[0].word() as usize / 4 % 64 == lane);
                sender.map_or_else(zero, |(_, args)| args[1].clone())
            }
            DsSwizzle => self.operand_in(swizzle_source(lane, word(1)), 0).unwrap_or_else(zero),
            MovDpp | UpdateDpp => {
                let source = usize::from(intrinsic == UpdateDpp);
                let [control, rows, banks, zero_fill] = [1, 2, 3, 4].map(|offset| word(source + offset));
                let is_enabled = rows >> (lane / 16) & banks >> (lane / 4 % 4) & 1 == 1;
                let moved = dpp_source(lane, control).and_then(|from| self.operand_in(from, source));
                moved.or_else(|| (zero_fill == 1).then(zero)).filter(|_| is_enabled).unwrap_or_else(|| args[0].clone())
            }
            _ => return Err(unknown(op)),
        }))
    }
}

/// The lane of its own four that a lane picks, by two bits of the pattern.
fn quad_source(lane: usize, pattern: usize) -> usize {
    lane & !3 | pattern >> (lane % 4 * 2) & 3
}

fn swizzle_source(lane: usize, pattern: usize) -> usize {
    let [and, or, xor] = [0, 5, 10].map(|shift| pattern >> shift & 31);
    if pattern & 0x8000 != 0 { quad_source(lane, pattern) } else { lane & 32 | ((lane & and | or) ^ xor) }
}

/// `None` where the source lies outside the row or the wave.
fn dpp_source(lane: usize, control: usize) -> Option<usize> {
    let (row, column, count) = (lane & !15, lane % 16, control % 16);
    match control {
        0..=0xff => Some(quad_source(lane, control)),
        0x101..=0x10f => (column + count < 16).then_some(lane + count),
        0x111..=0x11f => column.checked_sub(count).map(|column| row + column),
        0x121..=0x12f => Some(row + (column + 16 - count) % 16),
        0x130 => Some(lane + 1),
        0x134 => Some((lane + 1) % 64),
        0x138 => lane.checked_sub(1),
        0x13c => Some((lane + 63) % 64),
        0x140 => Some(lane ^ 15),
        0x141 => Some(lane ^ 7),
        0x142 => row.checked_sub(1),
        0x143 => (lane >= 32).then_some(31),
        _ => None,
    }
}
