//! Lowers whole-wave mode: `llvm.amdgcn.strict.wwm` and `llvm.amdgcn.set.inactive`.
//!
//! `strict.wwm(x)` asks that `x` be computed with all lanes switched on. The inactive lanes of a VGPR may hold the
//! values of another branch, so this pass never writes them. It computes what they would hold in uniform values
//! instead, one for each lane of the wave:
//!
//! ```text
//! v = set.inactive(x, 0)             v0 = active0 ? readlane(x, 0) : 0    v1 = active1 ? readlane(x, 1) : 0    …
//! t = update.dpp(0, v, row_shr:1)    t0 = 0                               t1 = v0
//! s = v + t                     =>   s0 = v0 + t0                         s1 = v1 + t1
//! r = strict.wwm(readlane(s, 1))     r = s1
//! ```
//!
//! Only an operation across lanes can tell that the mode is on. So only those, and what they read, are *spread* in
//! this way. As in LLVM, a phi, an argument or a call's result is undefined in the inactive lanes.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::analysis::Changed;
use crate::diag::{Result, bail};
use crate::ir::{
    AddrSpace, Body, Builder, Effects, IntPredicate, Intrinsic, Op, Replacements, ResultUniformity, Type, Value,
};
use crate::isa::{Dpp, Processor, swizzle_source};
use crate::opt::Context;

/// The uniform values that stand for one value, by lane.
type Lanes = Vec<Value>;

pub fn run(cx: &mut Context, body: &mut Body) -> Result<Changed> {
    let markers: Vec<Value> = body.insts().filter(|&inst| is_marker(body.op(inst))).collect();
    if markers.is_empty() {
        return Ok(Changed::Nothing);
    }
    let results = markers.iter().copied().filter(|&inst| body.op(inst) == Op::Intrinsic(Intrinsic::WholeWave));
    let in_mode = computation_of(body, results.collect());
    let to_spread = computation_of(body, in_mode.into_iter().filter(|&inst| crosses_lanes(body.op(inst))).collect());

    let mut replacements = Replacements::default();
    let mut spread = FxHashMap::default();
    // In this order, an operand is spread before its users.
    for block in body.cfg().reverse_postorder().to_vec() {
        let insts = body.take_insts(block);
        let mut spreader =
            Spreader { b: Builder::new(body, block), processor: cx.target.processor, spread: &mut spread };
        for inst in insts {
            spreader.b.keep(inst);
            if !to_spread.contains(&inst) {
                continue;
            }
            let values_before = spreader.b.body.value_count();
            if let Some(own) = spreader.spread(inst)? {
                replacements.insert(inst, own);
            }
            cx.module.work.spend(spreader.b.body.value_count() - values_before, spreader.b.span)?;
        }
    }
    for marker in markers {
        replacements.insert(marker, body.operand(marker, 0));
    }
    body.replace_all(&mut replacements);
    Ok(Changed::Instructions)
}

fn is_marker(op: Op) -> bool {
    matches!(op, Op::Intrinsic(Intrinsic::WholeWave | Intrinsic::SetInactive))
}

fn crosses_lanes(op: Op) -> bool {
    matches!(op, Op::Intrinsic(_)) && op.effects() == Effects::CONVERGENT && !is_marker(op)
}

/// Whether an instruction can be run for a lane that is not active.
fn can_spread(body: &Body, value: Value) -> bool {
    match body.op(value) {
        Op::Load(access) => {
            let space = body.ty(body.operand(value, 0)).space();
            access.is_plain() && !matches!(space, Some(AddrSpace::Private | AddrSpace::Flat))
        }
        Op::Phi | Op::Alloca(..) => false,
        Op::Intrinsic(Intrinsic::WorkitemIdX | Intrinsic::WorkitemIdY | Intrinsic::WorkitemIdZ) => false,
        op => op.is_instruction() && Effects::CONVERGENT.contains(op.effects()),
    }
}

/// The instructions that compute these values and can be spread. What `set.inactive` takes for the active lanes is
/// computed by those alone.
fn computation_of(body: &Body, mut worklist: Vec<Value>) -> FxHashSet<Value> {
    let mut found = FxHashSet::default();
    while let Some(value) = worklist.pop() {
        if can_spread(body, value) && found.insert(value) {
            let skipped = usize::from(body.op(value) == Op::Intrinsic(Intrinsic::SetInactive));
            worklist.extend(&body.operands(value)[skipped..]);
        }
    }
    found
}

struct Spreader<'a> {
    b: Builder<'a>,
    processor: &'static Processor,
    spread: &'a mut FxHashMap<Value, Lanes>,
}

impl Spreader<'_> {
    /// Makes an instruction's value for each lane. For one that crosses lanes, gives what must replace it.
    fn spread(&mut self, inst: Value) -> Result<Option<Value>> {
        self.b.span = self.b.body[inst].span;
        let op = self.b.body.op(inst);
        let mut operands = Vec::new();
        for (position, operand) in self.b.body.operands(inst).to_vec().into_iter().enumerate() {
            let is_of_active_lanes = position == 0 && op == Op::Intrinsic(Intrinsic::SetInactive);
            operands.push(match self.spread.get(&operand) {
                Some(lanes) if !is_of_active_lanes => lanes.clone(),
                _ => self.read_lanes(operand)?,
            });
        }

        let lanes = self.compute_lanes(inst, &operands)?;
        let own = match op {
            Op::Intrinsic(intrinsic) if crosses_lanes(op) && intrinsic.uniformity() == ResultUniformity::Uniform => {
                Some(lanes[0])
            }
            _ if crosses_lanes(op) => {
                let lane_id = self.lane_id();
                Some(self.choose(&lanes, lane_id))
            }
            _ => None,
        };
        self.spread.insert(inst, lanes);
        Ok(own)
    }

    fn each_lane(&mut self, mut make: impl FnMut(&mut Self, usize) -> Value) -> Lanes {
        (0..self.processor.wave_size.lanes as usize).map(|lane| make(self, lane)).collect()
    }

    fn all_lanes(&self, value: Value) -> Lanes {
        vec![value; self.processor.wave_size.lanes as usize]
    }

    fn read_lanes(&mut self, value: Value) -> Result<Lanes> {
        if self.b.body.is_constant(value) {
            return Ok(self.all_lanes(value));
        }
        if self.b.ty(value).is_aggregate() {
            bail!(self.b.span, "an aggregate cannot move across lanes");
        }
        Ok(self.each_lane(|this, lane| {
            let lane = this.b.int(Type::I32, lane as u32);
            this.b.call(Intrinsic::ReadLane, &[value, lane])
        }))
    }

    fn compute_lanes(&mut self, inst: Value, operands: &[Lanes]) -> Result<Lanes> {
        use Intrinsic::*;
        let ty = self.b.ty(inst);
        let Op::Intrinsic(intrinsic) = self.b.body.op(inst) else { return Ok(self.copy_for_each_lane(inst, operands)) };
        Ok(match intrinsic {
            WholeWave => operands[0].clone(),
            SetInactive => self.set_inactive(&operands[0], &operands[1]),
            MbcntLo | MbcntHi => self.each_lane(|this, lane| {
                let below = (1u64 << lane) - 1;
                let counted = this
                    .b
                    .and(operands[0][lane], if intrinsic == MbcntLo { below as u32 } else { (below >> 32) as u32 });
                let count = this.b.call(Ctpop, &[counted]);
                this.b.add(count, operands[1][lane])
            }),
            ReadFirstLane => self.all_lanes(operands[0][0]),
            ReadLane => {
                let chosen = self.choose(&operands[0], operands[1][0]);
                self.all_lanes(chosen)
            }
            WriteLane => self.each_lane(|this, lane| {
                let is_written = this.names_lane(operands[1][0], lane);
                this.b.select(is_written, operands[0][0], operands[2][lane])
            }),
            Ballot => {
                let mask = self.ballot(&operands[0], ty);
                self.all_lanes(mask)
            }
            DsBpermute => self.each_lane(|this, lane| {
                let reach = this.processor.permute_reach() as usize;
                let source = this.b.lshr(operands[0][lane], 2);
                let source = this.b.and(source, reach as u64 - 1);
                this.choose(&operands[1][lane / reach * reach..][..reach], source)
            }),
            DsSwizzle => {
                let pattern = self.constant(&operands[1]) as u16;
                self.each_lane(|_, lane| operands[0][swizzle_source(pattern, lane)])
            }
            MovDpp => self.dpp(&operands[0], operands)?,
            UpdateDpp => self.dpp(&operands[0], &operands[1..])?,
            _ if crosses_lanes(Op::Intrinsic(intrinsic)) => {
                bail!(self.b.span, "llvm.{} is not supported in whole-wave mode", intrinsic.name())
            }
            _ => self.copy_for_each_lane(inst, operands),
        })
    }

    /// One copy serves all lanes if their operands are the same.
    fn copy_for_each_lane(&mut self, inst: Value, operands: &[Lanes]) -> Lanes {
        let copy_for = |this: &mut Self, lane: usize| {
            let copy = this.b.body.duplicate(inst);
            let own: Vec<Value> = operands.iter().map(|lanes| lanes[lane]).collect();
            this.b.body.set_operands(copy, &own);
            this.b.keep(copy)
        };
        if operands.iter().all(|lanes| lanes.iter().all(|&value| value == lanes[0])) {
            let copy = copy_for(self, 0);
            return self.all_lanes(copy);
        }
        self.each_lane(copy_for)
    }

    fn set_inactive(&mut self, if_active: &Lanes, if_inactive: &Lanes) -> Lanes {
        let yes = self.b.body.const_bool(true);
        let active = self.b.intrinsic(Intrinsic::Ballot, Type::Int(self.processor.wave_size.lanes), &[yes]);
        self.each_lane(|this, lane| {
            let bit = this.b.and(active, 1u64 << lane);
            let is_active = this.b.icmp(IntPredicate::Ne, bit, 0);
            this.b.select(is_active, if_active[lane], if_inactive[lane])
        })
    }

    fn ballot(&mut self, holds: &Lanes, ty: Type) -> Value {
        let mut mask = self.b.int(ty, 0);
        for (lane, &holds) in holds.iter().enumerate() {
            let bit = self.b.int(ty, 1u64 << lane);
            let own = self.b.select(holds, bit, 0);
            mask = self.b.or(mask, own);
        }
        mask
    }

    /// `operands` are the source and the four controls. A lane that gets nothing keeps `old`.
    fn dpp(&mut self, old: &Lanes, operands: &[Lanes]) -> Result<Lanes> {
        let controls = [1, 2, 3, 4].map(|index| self.constant(&operands[index]));
        let Some(dpp) = Dpp::from_arguments(controls, self.processor) else {
            bail!(self.b.span, "{:#x} is not a DPP control of this processor", controls[0]);
        };
        let zero = self.b.body.const_zero(self.b.ty(old[0]));
        Ok(self.each_lane(|this, lane| match dpp.source(lane, this.processor.wave_size.lanes as usize) {
            _ if !dpp.enables(lane) => old[lane],
            Some(source) => operands[0][source],
            None if dpp.bound_ctrl => zero,
            None => old[lane],
        }))
    }

    fn constant(&self, lanes: &Lanes) -> u64 {
        self.b.body.int(lanes[0]).expect("the verifier checks that this is a constant") as u64
    }

    /// The value of the lane with this number.
    fn choose(&mut self, lanes: &[Value], number: Value) -> Value {
        if let Some(number) = self.b.body.int(number) {
            return lanes[number as usize % lanes.len()];
        }
        let mut chosen = lanes[0];
        for (lane, &value) in lanes.iter().enumerate().skip(1) {
            let is_named = self.names_lane(number, lane);
            chosen = self.b.select(is_named, value, chosen);
        }
        chosen
    }

    /// A lane's number wraps at the size of the wave.
    fn names_lane(&mut self, number: Value, lane: usize) -> Value {
        let wrapped = self.b.and(number, self.processor.wave_size.lanes - 1);
        self.b.icmp(IntPredicate::Eq, wrapped, lane as u32)
    }

    fn lane_id(&mut self) -> Value {
        let [all, zero] = [-1, 0].map(|number| self.b.int(Type::I32, number));
        let low = self.b.call(Intrinsic::MbcntLo, &[all, zero]);
        self.b.call(Intrinsic::MbcntHi, &[all, low])
    }
}
