//! Operations across a wave's lanes.
//!
//! The active lanes of an operation are those that wait at the same instruction, on the same trip of each loop around
//! it. The lanes that are furthest behind always go first, so lanes that part meet again as early as they can.

use super::item::{ItemState, WorkItem};
use super::memory::AddressSpaces;
use super::operation::unknown;
use super::value::{Datum, TypedDatum};
use super::{Interpreted, Invocation, SharedState, whole_wave};
use crate::ir::{AddrSpace, Body, FloatPredicate, IntPredicate, Intrinsic, NamedRegister, Op, Type, Value};
use crate::run::RunError;
use crate::run::bits::{has_bit, read_le, write_le};
use crate::run::wave_sync::Request;

/// `llvm.amdgcn.icmp` numbers its predicates from here.
const FIRST_INT_PREDICATE: usize = 32;
/// DPP divides a wave into rows, and each row into banks.
const ROW_LANES: usize = 16;
const BANK_LANES: usize = 4;

/// Does the operation that the lanes furthest behind wait for. At least one lane must wait.
pub fn resume_earliest(
    invocation: &Invocation,
    shared: &mut SharedState,
    wave: &mut [WorkItem],
) -> Result<(), RunError> {
    let waiting = wave.iter().filter(|item| item.state == ItemState::AtWaveOperation);
    let progress: Vec<_> = waiting.map(|item| (item, item.progress(invocation))).collect();
    let earliest = progress.iter().map(|(_, progress)| progress).min().expect("a lane waits");
    let active: Vec<&WorkItem> =
        progress.iter().filter(|(_, progress)| progress == earliest).map(|&(item, _)| item).collect();

    let body = active[0].frame().body(invocation);
    let inst = active[0].frame().next_inst(body);
    let lane_of = |item: &&WorkItem| {
        let args = body.operands(inst).iter().map(|&operand| item.frame().known(operand).clone());
        Lane { number: item.lane, args: args.collect() }
    };
    let lanes: Vec<Lane> = active.iter().map(lane_of).collect();
    let operation = WaveOperation { invocation, body, inst, active: &lanes };
    if let Some((resource, request)) = operation.wave_sync_request()
        && let Some(ticket) = shared.wave_sync.request(resource, request)
    {
        for lane in lanes {
            wave[lane.number].state = ItemState::AtWaveSync(ticket);
        }
        return Ok(());
    }

    let results = match body.op(inst) {
        Op::Intrinsic(Intrinsic::WholeWave) => whole_wave::results(invocation, body, inst, &active),
        Op::Intrinsic(Intrinsic::DsAppend) => operation.count_lanes(&mut shared.memory, u64::wrapping_add),
        Op::Intrinsic(Intrinsic::DsConsume) => operation.count_lanes(&mut shared.memory, u64::wrapping_sub),
        Op::Intrinsic(intrinsic) if intrinsic.is_matrix_product() => operation.matrix_product(intrinsic),
        _ => operation.results(),
    };
    let results = results.map_err(|reason| active[0].describe(invocation, &reason))?;
    for (lane, result) in lanes.iter().zip(results) {
        wave[lane.number].resume(invocation, (body.ty(inst) != Type::Void).then_some(result));
    }
    Ok(())
}

/// A lane that takes part in an operation, with the values of its operands.
pub struct Lane {
    pub number: usize,
    pub args: Vec<Datum>,
}

pub struct WaveOperation<'a> {
    pub invocation: &'a Invocation<'a>,
    pub body: &'a Body,
    pub inst: Value,
    /// In order of lane.
    pub active: &'a [Lane],
}

impl WaveOperation<'_> {
    /// The result in each active lane. An operation with no result gives zeros.
    pub fn results(&self) -> Interpreted<Vec<Datum>> {
        self.active.iter().map(|lane| self.result(lane)).collect()
    }

    pub(super) fn operand<'a>(&self, lane: &'a Lane, index: usize) -> TypedDatum<'a> {
        TypedDatum { ty: self.body.ty(self.body.operand(self.inst, index)), datum: &lane.args[index] }
    }

    /// An operand in another lane, if that lane is active.
    fn operand_in(&self, number: usize, index: usize) -> Option<Datum> {
        let lane = self.active.iter().find(|lane| lane.number == number)?;
        Some(self.operand(lane, index).datum.clone())
    }

    fn zero(&self) -> Datum {
        Datum::zero(&self.invocation.module.types, self.body.ty(self.inst))
    }

    /// The mask of the active lanes in which something holds, cut to the result's width.
    fn ballot(&self, holds: impl Fn(&Lane) -> Interpreted<bool>) -> Interpreted<Datum> {
        let mut mask = 0u64;
        for lane in self.active {
            mask |= u64::from(holds(lane)?) << lane.number;
        }
        Ok(Datum::wrapped(mask.into(), self.body.ty(self.inst).bits()))
    }

    fn ballot_of_compare(&self, compare: Option<Op>) -> Interpreted<Datum> {
        let compare = compare.ok_or("no such predicate")?;
        self.ballot(|lane| {
            let operands = [self.operand(lane, 0), self.operand(lane, 1)];
            Ok(self.invocation.calculator().compute(compare, Type::I1, &operands)?.is_true())
        })
    }

    /// The resource and the request of an operation on the global wave sync, from the first active lane's operands.
    fn wave_sync_request(&self) -> Option<(u64, Request)> {
        let Op::Intrinsic(intrinsic) = self.body.op(self.inst) else { return None };
        let word = |index: usize| self.operand(&self.active[0], index).word();
        let request = match intrinsic {
            Intrinsic::GwsInit => Request::Init(word(0) as u32),
            Intrinsic::GwsBarrier => Request::Barrier(word(0) as u32),
            Intrinsic::GwsSemaV => Request::Release(1),
            Intrinsic::GwsSemaBr => Request::Release(word(0) as u32),
            Intrinsic::GwsSemaReleaseAll => Request::ReleaseAll,
            Intrinsic::GwsSemaP => Request::Acquire,
            _ => return None,
        };
        Some((word(self.body.operands(self.inst).len() - 1), request))
    }

    /// Does `ds.append` or `ds.consume`, and gives each lane the counter's old value.
    fn count_lanes(&self, memory: &mut AddressSpaces, change: fn(u64, u64) -> u64) -> Interpreted<Vec<Datum>> {
        let counter = memory.bytes(&mut [], AddrSpace::Local, self.operand(&self.active[0], 0).word(), 4)?;
        let old = read_le(counter);
        write_le(counter, change(old, self.active.len() as u64));
        Ok(vec![old.into(); self.active.len()])
    }

    /// The operation's result in one of its active lanes.
    fn result(&self, lane: &Lane) -> Interpreted<Datum> {
        match self.body.op(self.inst) {
            _ if self.body.ty(self.inst) == Type::Void => Ok(0.into()),
            Op::Intrinsic(intrinsic) if let Some(step) = intrinsic.wave_reduction_step() => self.reduce(step),
            Op::Intrinsic(intrinsic) => self.intrinsic(intrinsic, lane),
            Op::ReadRegister(NamedRegister::Exec | NamedRegister::ExecLo) => self.ballot(|_| Ok(true)),
            Op::ReadRegister(NamedRegister::ExecHi) => {
                let upper_lanes = self.active.iter().filter_map(|lane| lane.number.checked_sub(32));
                Ok(upper_lanes.map(|number| 1u64 << number).sum::<u64>().into())
            }
            op => Err(unknown(op)),
        }
    }

    /// Combines the active lanes in rising order. A difference starts from zero.
    fn reduce(&self, step: Op) -> Interpreted<Datum> {
        let ty = self.body.ty(self.inst);
        let mut values = self.active.iter().map(|lane| &lane.args[0]);
        let mut total = match step {
            Op::Sub | Op::FSub => self.zero(),
            _ => values.next().expect("a lane is active").clone(),
        };
        for datum in values {
            let operands = [TypedDatum { ty, datum: &total }, TypedDatum { ty, datum }];
            total = self.invocation.calculator().compute(step, ty, &operands)?;
        }
        Ok(total)
    }

    fn intrinsic(&self, intrinsic: Intrinsic, lane: &Lane) -> Interpreted<Datum> {
        use Intrinsic::*;
        let wave_size = self.invocation.wave_size;
        let word = |index: usize| self.operand(lane, index).word() as usize;
        let own = |index: usize| self.operand(lane, index).datum.clone();
        // A permute names a lane by the byte address of its dword.
        let reach = self.invocation.target.processor.permute_reach() as usize;
        let addressed_lane =
            |lane: &Lane| lane.number / reach * reach + self.operand(lane, 0).word() as usize / 4 % reach;
        Ok(match intrinsic {
            Ballot => self.ballot(|lane| Ok(self.operand(lane, 0).datum.is_true()))?,
            WaveICmp => {
                let predicate = IntPredicate::ALL.get(word(2).wrapping_sub(FIRST_INT_PREDICATE));
                self.ballot_of_compare(predicate.copied().map(Op::ICmp))?
            }
            WaveFCmp => self.ballot_of_compare(FloatPredicate::ALL.get(word(2)).copied().map(Op::FCmp))?,
            ReadFirstLane => self.active[0].args[0].clone(),
            ReadLane => match self.operand_in(word(1) % wave_size, 0) {
                Some(datum) => datum,
                // It will be read again, with all lanes switched on.
                None if whole_wave::is_used_in(self.body) => self.zero(),
                None => return Err("an inactive lane is read".into()),
            },
            InverseBallot => has_bit(self.operand(lane, 0).word(), lane.number).into(),
            SetInactive => own(0),
            WriteLane if word(1) % wave_size == lane.number => own(0),
            WriteLane => own(2),
            DsBpermute => self.operand_in(addressed_lane(lane), 1).unwrap_or_else(|| self.zero()),
            // Of several lanes that send to one, the highest wins.
            DsPermute => match self.active.iter().rfind(|sender| addressed_lane(sender) == lane.number) {
                Some(sender) => self.operand(sender, 1).datum.clone(),
                None => self.zero(),
            },
            WaveShuffle => self.operand_in(word(1) % wave_size, 0).unwrap_or_else(|| self.zero()),
            WholeQuadMask => self.mask_from(|mask, bit| mask >> (bit / 4 * 4) & 15 != 0),
            QuadMask => self.mask_from(|mask, bit| mask.unbounded_shr(4 * bit) & 15 != 0),
            BitReplicate => self.mask_from(|mask, bit| mask >> (bit / 2) & 1 != 0),
            DsSwizzle => self.operand_in(swizzle_source(lane.number, word(1)), 0).unwrap_or_else(|| self.zero()),
            MovDpp => self.dpp(lane, 0).unwrap_or_else(|| own(0)),
            UpdateDpp => self.dpp(lane, 1).unwrap_or_else(|| own(0)),
            MovDpp8 => {
                let source = lane.number & !7 | word(1) >> (lane.number % 8 * 3) & 7;
                self.operand_in(source, 0).unwrap_or_else(|| self.zero())
            }
            PermLane16 => self.permute_rows(lane, 0)?,
            PermLaneX16 => self.permute_rows(lane, ROW_LANES)?,
            PermLane64 if wave_size == 64 => self.operand_in(lane.number ^ 32, 0).ok_or("an inactive lane is read")?,
            PermLane64 => own(0),
            _ => return Err(unknown(Op::Intrinsic(intrinsic))),
        })
    }

    /// Each lane has four bits that pick a lane of its own row, or of the row at this distance.
    fn permute_rows(&self, lane: &Lane, row_flip: usize) -> Interpreted<Datum> {
        let [low, high] = [2, 3].map(|index| self.operand(&self.active[0], index).word());
        let column = (high << 32 | low) >> (lane.number % ROW_LANES * 4) & 15;
        let source = ((lane.number / ROW_LANES * ROW_LANES) ^ row_flip) + column as usize;
        match self.operand_in(source, 1) {
            Some(datum) => Ok(datum),
            None if lane.args[4].is_true() => Err("an inactive lane is read".into()),
            None if lane.args[5].is_true() => Ok(self.zero()),
            None => Ok(lane.args[0].clone()),
        }
    }

    /// A mask, each bit of which follows from the first active lane's operand and the bit's position.
    fn mask_from(&self, is_set: fn(u64, u32) -> bool) -> Datum {
        let operand = self.operand(&self.active[0], 0).word();
        let bits = 0..self.body.ty(self.inst).bits().min(u64::BITS);
        bits.map(|bit| u64::from(is_set(operand, bit)) << bit).sum::<u64>().into()
    }

    /// What a lane receives from a DPP move of the operand at `source`, or `None` if the lane is disabled. The control,
    /// the row mask, the bank mask and `bound_ctrl` follow that operand.
    fn dpp(&self, lane: &Lane, source: usize) -> Option<Datum> {
        let [control, rows, banks, bound_ctrl] = [1, 2, 3, 4].map(|after| self.operand(lane, source + after).word());
        if !has_bit(rows, lane.number / ROW_LANES) || !has_bit(banks, lane.number % ROW_LANES / BANK_LANES) {
            return None;
        }
        let from = dpp_source(lane.number, control as usize, self.invocation.wave_size);
        let moved = from.and_then(|lane| self.operand_in(lane, source));
        if moved.is_none() && bound_ctrl != 0 { Some(self.zero()) } else { moved }
    }
}

/// The lane of its own four that a lane picks, by two bits of the pattern.
fn quad_source(lane: usize, pattern: usize) -> usize {
    lane & !3 | pattern >> (lane % 4 * 2) & 3
}

fn swizzle_source(lane: usize, pattern: usize) -> usize {
    const QUAD_MODE: usize = 0x8000;
    if pattern & QUAD_MODE != 0 {
        return quad_source(lane, pattern);
    }
    // Three masks of five bits act on the lane's number within its group of 32.
    let [and, or, xor] = [0, 5, 10].map(|shift| pattern >> shift & 31);
    lane & !31 | ((lane & and | or) ^ xor)
}

/// Gives `None` where the source lies outside the row or the wave.
fn dpp_source(lane: usize, control: usize, wave_size: usize) -> Option<usize> {
    let column = lane % ROW_LANES;
    let row_start = lane - column;
    let count = control % ROW_LANES;
    match control {
        0..=0xff => Some(quad_source(lane, control)), // quad_perm
        0x101..=0x10f => (column + count < ROW_LANES).then_some(lane + count), // row_shl
        0x111..=0x11f => column.checked_sub(count).map(|column| row_start + column), // row_shr
        0x121..=0x12f => Some(row_start + (column + ROW_LANES - count) % ROW_LANES), // row_ror
        0x130 => Some(lane + 1),                      // wave_shl
        0x134 => Some((lane + 1) % wave_size),        // wave_rol
        0x138 => lane.checked_sub(1),                 // wave_shr
        0x13c => Some((lane + wave_size - 1) % wave_size), // wave_ror
        0x140 => Some(lane ^ 15),                     // row_mirror
        0x141 => Some(lane ^ 7),                      // row_half_mirror
        0x142 => row_start.checked_sub(1),            // row_bcast:15
        0x143 => (lane >= 32).then_some(31),          // row_bcast:31
        0x150..=0x15f => Some(row_start + count),     // row_share
        0x160..=0x16f => Some(lane ^ count),          // row_xmask
        _ => None,
    }
}
