//! Moves flat pointers to the address space that they are known to point into. Accesses to global memory, LDS and the
//! stack are faster than flat ones, and gfx6 has no flat instructions at all.
//!
//! Each such pointer gets a *twin* in its specific space, which accesses and tests for equality then use. The flat
//! pointer stays for its other users, or else dies:
//!
//! ```text
//! %p = addrspacecast ptr addrspace(3) %lds to ptr       ; its twin is %lds
//! %q = getelementptr i32, ptr %p, i32 %i                ; its twin is a getelementptr of %lds
//! %x = load i32, ptr %q                                 ; loads through the twin of %q
//! ```

use std::ops::Range;

use cranelift_entity::SecondaryMap;
use cranelift_entity::packed_option::PackedOption;

use crate::analysis::Changed;
use crate::diag::Result;
use crate::ir::{
    AddrSpace, Block, Body, Builder, Flags, Function, IntPredicate, Intrinsic, Op, Replacements, Type, Value,
};
use crate::opt::Context;

const FLAT: Type = Type::Ptr(AddrSpace::Flat);
/// A mix of spaces crosses one back edge with each sweep. Past this many sweeps, every phi stays flat.
const MAX_SWEEPS: usize = 8;

/// `None` for a pointer that may be given any space, such as `undef`; `Flat` for one that has to stay flat.
type Spaces = SecondaryMap<Value, Option<AddrSpace>>;

pub fn run(cx: &mut Context, body: &mut Body) -> Result<Changed> {
    if !body.args.iter().copied().chain(body.insts()).any(|value| body.ty(value) == FLAT) {
        return Ok(Changed::Nothing);
    }
    let cfg = cx.analyses.cfg(body);
    let spaces = Inference::new(cx.function, body).solve(cfg.reverse_postorder());

    let mut rewriter =
        Rewriter { spaces, twins: SecondaryMap::new(), unfinished: Vec::new(), replacements: Replacements::default() };
    for &block in cfg.reverse_postorder() {
        rewriter.rewrite_block(body, block);
    }
    rewriter.finish(body);
    Ok(Changed::Instructions)
}

struct Inference<'a> {
    body: &'a Body,
    spaces: Spaces,
    /// Where the arguments point. The host can give a kernel only global pointers.
    from_caller: AddrSpace,
    /// Where a pointer points that comes out of memory or out of an integer.
    from_memory: AddrSpace,
}

impl<'a> Inference<'a> {
    fn new(function: &Function, body: &'a Body) -> Inference<'a> {
        let from_caller = if function.is_kernel() { AddrSpace::Global } else { AddrSpace::Flat };
        // A flat pointer to LDS or to the stack arises only from a cast, here or in a callee.
        let may_cast_to_flat = body.insts().any(|inst| match body.op(inst) {
            Op::AddrSpaceCast => body.ty(body.operand(inst, 0)).scalar_bits() == 32,
            op => matches!(op, Op::Call(..) | Op::CallIndirect(_) | Op::Asm(_)),
        });
        let from_memory = if may_cast_to_flat { AddrSpace::Flat } else { from_caller };

        let mut spaces = Spaces::new();
        for &arg in &body.args {
            spaces[arg] = Some(from_caller);
        }
        Inference { body, spaces, from_caller, from_memory }
    }

    /// Starts with every pointer in any space, and sweeps until nothing changes.
    fn solve(mut self, order: &[Block]) -> Spaces {
        let body = self.body;
        let insts = order.iter().flat_map(|&block| &body[block].insts).copied();
        let pointers: Vec<Value> = insts.filter(|&inst| body.ty(inst) == FLAT).collect();
        for sweep in 0.. {
            let mut changed = false;
            for &inst in &pointers {
                let gives_up = sweep >= MAX_SWEEPS && body.op(inst) == Op::Phi;
                let space = if gives_up { Some(AddrSpace::Flat) } else { self.space_of_result(inst) };
                changed |= self.spaces[inst] != space;
                self.spaces[inst] = space;
            }
            if !changed {
                break;
            }
        }
        self.spaces
    }

    fn space_of_result(&self, inst: Value) -> Option<AddrSpace> {
        let body = self.body;
        let operands = body.operands(inst);
        match body.op(inst) {
            Op::AddrSpaceCast => body.ty(operands[0]).space(),
            Op::Gep(_) => self.space_of_operand(operands[0]),
            Op::Select => self.common_space(&operands[1..]),
            Op::Phi => self.common_space(operands),
            // Only the host writes constant memory.
            Op::Load(_) if body.ty(operands[0]) == Type::Ptr(AddrSpace::Constant) => Some(self.from_caller),
            Op::ExtractValue | Op::ExtractElement if matches!(body.op(operands[0]), Op::Arg(_)) => {
                Some(self.from_caller)
            }
            Op::Load(_) | Op::ExtractValue | Op::ExtractElement | Op::IntToPtr => Some(self.from_memory),
            _ => Some(AddrSpace::Flat),
        }
    }

    fn space_of_operand(&self, value: Value) -> Option<AddrSpace> {
        match self.body.op(value) {
            Op::Undef | Op::Poison => None,
            Op::Null | Op::Global(_) => Some(AddrSpace::Global),
            op if op.is_constant() => Some(AddrSpace::Flat),
            _ => self.spaces[value],
        }
    }

    fn common_space(&self, values: &[Value]) -> Option<AddrSpace> {
        let spaces = values.iter().filter_map(|&value| self.space_of_operand(value));
        spaces.reduce(|a, b| if a == b { a } else { AddrSpace::Flat })
    }
}

struct Rewriter {
    spaces: Spaces,
    twins: SecondaryMap<Value, PackedOption<Value>>,
    /// The twins whose operands are still flat. A phi's operands get their twins only later.
    unfinished: Vec<Value>,
    replacements: Replacements,
}

impl Rewriter {
    /// The type of a value's twin, if it is to have one.
    fn twin_type(&self, body: &Body, value: Value) -> Option<Type> {
        match self.spaces[value] {
            Some(space) if space != AddrSpace::Flat && body.ty(value) == FLAT => Some(Type::Ptr(space)),
            _ => None,
        }
    }

    fn rewrite_block(&mut self, body: &mut Body, block: Block) {
        let insts = body.take_insts(block);
        let mut b = Builder::new(body, block);
        if block == Block::ENTRY {
            for arg in b.body.args.clone() {
                self.cast_to_twin(&mut b, arg);
            }
        }

        // The phis that have become casts, which must wait until the block's other phis are past.
        let mut former_phis = Vec::new();
        for inst in insts {
            let op = b.body.op(inst);
            if op != Op::Phi {
                b.body[block].insts.append(&mut former_phis);
            }
            match (op, self.twin_type(b.body, inst)) {
                (Op::AddrSpaceCast, Some(_)) => {
                    self.twins[inst] = b.body.operand(inst, 0).into();
                    b.keep(inst);
                }
                (Op::Gep(_) | Op::Select | Op::Phi, Some(ty)) => {
                    self.copy_as_twin(&mut b, inst, ty);
                    if op == Op::Phi && b.body.op(inst) != Op::Phi {
                        former_phis.push(inst);
                    } else {
                        b.keep(inst);
                    }
                }
                _ => {
                    self.use_twins(b.body, inst);
                    b.keep(inst);
                    self.cast_to_twin(&mut b, inst);
                }
            }
        }
    }

    /// Gives a twin to a pointer that is not made from other pointers.
    fn cast_to_twin(&mut self, b: &mut Builder, pointer: Value) {
        if let Some(ty) = self.twin_type(b.body, pointer) {
            self.twins[pointer] = b.cast(Op::AddrSpaceCast, pointer, ty).into();
        }
    }

    /// Repeats an operation on pointers in the specific space.
    fn copy_as_twin(&mut self, b: &mut Builder, inst: Value, ty: Type) {
        let twin = b.body.duplicate(inst);
        b.body[twin].ty = ty;
        b.keep(twin);
        self.twins[inst] = twin.into();
        self.unfinished.push(twin);
        // The flat pointer is a cast of a 64-bit twin. A 32-bit twin wraps where the flat pointer would step below its
        // segment, so there the flat pointer keeps its own arithmetic.
        if ty.bits() == FLAT.bits() {
            b.body.rewrite(inst, Op::AddrSpaceCast, &[twin]);
        }
    }

    fn twin_of_operand(&self, body: &Body, inst: Value, position: usize) -> Option<Value> {
        self.twins[body.operand(inst, position)].expand()
    }

    fn use_twins(&mut self, body: &mut Body, inst: Value) {
        match body.op(inst) {
            // addrspacecast p  =>  the twin of p, if that has the type
            Op::AddrSpaceCast => {
                if let Some(twin) = self.twin_of_operand(body, inst, 0)
                    && body.ty(twin) == body.ty(inst)
                {
                    self.replacements.insert(inst, twin);
                }
            }
            // is.shared(p), is.private(p)  =>  a constant
            Op::Intrinsic(test @ (Intrinsic::IsShared | Intrinsic::IsPrivate)) => {
                let asked = if test == Intrinsic::IsShared { AddrSpace::Local } else { AddrSpace::Private };
                if let Some(twin) = self.twin_of_operand(body, inst, 0) {
                    self.replacements.insert(inst, body.const_bool(body.ty(twin) == Type::Ptr(asked)));
                }
            }
            _ => {
                for position in self.replaceable_operands(body, inst) {
                    if let Some(twin) = self.twin_of_operand(body, inst, position) {
                        body.operands_mut(inst)[position] = twin;
                    }
                }
            }
        }
    }

    /// The positions of the operands for which a twin does as well.
    fn replaceable_operands(&self, body: &Body, inst: Value) -> Range<usize> {
        use Intrinsic::{LifetimeEnd, LifetimeStart, Memcpy, Memmove, Memset};
        let space = |position| body.ty(self.twin_of_operand(body, inst, position)?).space();
        // No instruction writes through a pointer to constant memory.
        let may_write = || !matches!(space(0), Some(AddrSpace::Constant | AddrSpace::Constant32));
        match body.op(inst) {
            Op::Load(_) | Op::Intrinsic(LifetimeStart | LifetimeEnd) => 0..1,
            Op::Store(_) | Op::AtomicRmw(..) | Op::CmpXchg(_) | Op::Intrinsic(Memset) if may_write() => 0..1,
            Op::Intrinsic(Memcpy | Memmove) if may_write() => 0..2,
            Op::Intrinsic(Memcpy | Memmove) => 1..2,
            Op::ICmp(IntPredicate::Eq | IntPredicate::Ne) if space(0) == space(1) => 0..2,
            _ => 0..0,
        }
    }

    /// Gives the unfinished twins the twins of their operands.
    fn finish(mut self, body: &mut Body) {
        let mut casts_of_globals = Vec::new();
        for &twin in &self.unfinished {
            let ty = body.ty(twin);
            for position in 0..body.operands(twin).len() {
                let operand = body.operand(twin, position);
                if body.ty(operand) != FLAT {
                    continue;
                }
                body.operands_mut(twin)[position] = match (self.twins[operand].expand(), body.op(operand)) {
                    (Some(operand_twin), _) => operand_twin,
                    (None, Op::Null) => body.const_zero(ty),
                    (None, Op::Global(_)) => {
                        let cast = body.create(Op::AddrSpaceCast, ty, &[operand], Flags::empty(), body[twin].span);
                        casts_of_globals.push(cast);
                        cast
                    }
                    (None, _) => body.undef(ty),
                };
            }
        }
        body[Block::ENTRY].insts.splice(0..0, casts_of_globals);
        body.replace_all(&mut self.replacements);
    }
}
