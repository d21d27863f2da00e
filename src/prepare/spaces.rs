//! Moves flat pointers to the address space that they are known to point into.
//!
//! Each such pointer gets a twin in that space, which accesses and tests for equality use.

use cranelift_entity::SecondaryMap;
use cranelift_entity::packed_option::PackedOption;

use super::Context;
use crate::ir::{AddrSpace, Block, Body, Builder, IntPredicate, Intrinsic, Op, Replacements, Type, Value};

const FLAT: Type = Type::Ptr(AddrSpace::Flat);
/// A mix of spaces crosses one back edge with each sweep. Past this many, no phi is inferred.
const MAX_SWEEPS: usize = 8;

/// `None` for a pointer that may be given any space; `Flat` for one that has to stay flat.
type Spaces = SecondaryMap<Value, Option<AddrSpace>>;

/// Every block must be reachable.
pub fn run(cx: &Context, body: &mut Body) -> bool {
    if !body.args.iter().copied().chain(body.insts()).any(|value| body.ty(value) == FLAT) {
        return false;
    }
    let cfg = body.cfg();
    let spaces = infer(cx, body, cfg.reverse_postorder());
    let mut rewriter =
        Rewriter { spaces, twins: SecondaryMap::new(), replacements: Replacements::default(), changed: false };
    rewriter.run(body, cfg.reverse_postorder());
    rewriter.changed
}

fn infer(cx: &Context, body: &Body, order: &[Block]) -> Spaces {
    // The host can give a kernel only global pointers. Others arise from casts, here or in a callee.
    let from_host = if cx.function.is_kernel() { AddrSpace::Global } else { AddrSpace::Flat };
    let makes_others = body.insts().any(|inst| match body.op(inst) {
        Op::AddrSpaceCast => body.ty(body.operand(inst, 0)).scalar_bits() == 32,
        op => matches!(op, Op::Call(..) | Op::CallIndirect(_) | Op::Asm(_)),
    });
    let of = |spaces: &Spaces, value| match body.op(value) {
        Op::Undef | Op::Poison => None,
        Op::Null | Op::Global(_) => Some(AddrSpace::Global),
        Op::Arg(_) => Some(from_host),
        op if op.is_constant() => Some(AddrSpace::Flat),
        _ => spaces[value],
    };
    let meet = |spaces: &Spaces, values: &[Value]| {
        values.iter().filter_map(|&value| of(spaces, value)).reduce(|a, b| if a == b { a } else { AddrSpace::Flat })
    };
    let pointers: Vec<Value> =
        order.iter().flat_map(|&block| &body[block].insts).copied().filter(|&inst| body.ty(inst) == FLAT).collect();
    let mut spaces = Spaces::new();
    body.args.iter().for_each(|&arg| spaces[arg] = Some(from_host));
    for sweep in 0.. {
        let mut changed = false;
        for &inst in &pointers {
            let operands = body.operands(inst);
            let space = match body.op(inst) {
                Op::AddrSpaceCast => body.ty(operands[0]).space(),
                Op::Gep(_) => of(&spaces, operands[0]),
                Op::Select => meet(&spaces, &operands[1..]),
                Op::Phi if sweep < MAX_SWEEPS => meet(&spaces, operands),
                Op::Load(_) if body.ty(operands[0]) == Type::Ptr(AddrSpace::Constant) => Some(from_host),
                Op::ExtractValue | Op::ExtractElement if matches!(body.op(operands[0]), Op::Arg(_)) => Some(from_host),
                Op::Load(_) | Op::ExtractValue | Op::ExtractElement | Op::IntToPtr if !makes_others => Some(from_host),
                _ => Some(AddrSpace::Flat),
            };
            changed |= std::mem::replace(&mut spaces[inst], space) != space;
        }
        if !changed {
            break;
        }
    }
    spaces
}

struct Rewriter {
    spaces: Spaces,
    twins: SecondaryMap<Value, PackedOption<Value>>,
    replacements: Replacements,
    changed: bool,
}

impl Rewriter {
    fn narrow_type(&self, body: &Body, value: Value) -> Option<Type> {
        self.spaces[value].filter(|&space| space != AddrSpace::Flat && body.ty(value) == FLAT).map(Type::Ptr)
    }

    fn run(&mut self, body: &mut Body, order: &[Block]) {
        let mut merges = Vec::new();
        for &block in order {
            let insts = body.take_insts(block);
            let mut b = Builder::new(body, block);
            if block == Block::ENTRY {
                b.body.args.clone().into_iter().for_each(|arg| self.cast_source(&mut b, arg));
            }
            let mut after_phis = Vec::new();
            for inst in insts {
                let op = b.body.op(inst);
                if op != Op::Phi {
                    b.body[block].insts.append(&mut after_phis);
                }
                match (op, self.narrow_type(b.body, inst)) {
                    (Op::AddrSpaceCast, Some(_)) => self.twins[b.keep(inst)] = b.body.operand(inst, 0).into(),
                    (Op::Gep(_) | Op::Select | Op::Phi, Some(ty)) => {
                        let twin = b.body.duplicate(inst);
                        b.body[twin].ty = ty;
                        self.twins[inst] = b.keep(twin).into();
                        merges.push(twin);
                        // A short twin wraps where the flat pointer would step below its segment.
                        if ty.bits() == FLAT.bits() {
                            b.body.rewrite(inst, Op::AddrSpaceCast, &[twin]);
                        }
                        if op != b.body.op(inst) && op == Op::Phi { after_phis.push(inst) } else { _ = b.keep(inst) }
                    }
                    _ => {
                        self.use_twins(b.body, inst);
                        b.keep(inst);
                        self.cast_source(&mut b, inst);
                    }
                }
            }
        }
        // Only now do the entries of the phis all have twins.
        let mut casts = Vec::new();
        for twin in merges {
            let ty = body.ty(twin);
            for index in 0..body.operands(twin).len() {
                let operand = body.operand(twin, index);
                if body.ty(operand) == FLAT {
                    body.operands_mut(twin)[index] =
                        self.twins[operand].expand().unwrap_or_else(|| match body.op(operand) {
                            Op::Null => body.const_zero(ty),
                            Op::Global(_) => {
                                casts.push(body.create(
                                    Op::AddrSpaceCast,
                                    ty,
                                    &[operand],
                                    Default::default(),
                                    body[twin].span,
                                ));
                                casts[casts.len() - 1]
                            }
                            _ => body.undef(ty),
                        });
                }
            }
            self.changed = true;
        }
        body[Block::ENTRY].insts.splice(0..0, casts);
        body.replace_all(&mut self.replacements);
    }

    fn cast_source(&mut self, b: &mut Builder, pointer: Value) {
        if let Some(ty) = self.narrow_type(b.body, pointer) {
            self.twins[pointer] = b.cast(Op::AddrSpaceCast, pointer, ty).into();
        }
    }

    fn use_twins(&mut self, body: &mut Body, inst: Value) {
        let op = body.op(inst);
        let twin = |body: &Body, index: usize| self.twins[body.operand(inst, index)].expand();
        let space = |body: &Body, index: usize| body.ty(twin(body, index)?).space();
        let is_writable = |body: &Body| !matches!(space(body, 0), Some(AddrSpace::Constant | AddrSpace::Constant32));
        let pointers = match op {
            Op::Load(_) => 0..1,
            Op::Store(_) | Op::AtomicRmw(..) | Op::CmpXchg(_) | Op::Intrinsic(Intrinsic::Memset)
                if is_writable(body) =>
            {
                0..1
            }
            Op::Intrinsic(Intrinsic::LifetimeStart | Intrinsic::LifetimeEnd) => 0..1,
            Op::Intrinsic(Intrinsic::Memcpy | Intrinsic::Memmove) => usize::from(!is_writable(body))..2,
            Op::ICmp(IntPredicate::Eq | IntPredicate::Ne) if space(body, 0) == space(body, 1) => 0..2,
            Op::AddrSpaceCast => {
                if let Some(twin) = twin(body, 0).filter(|&twin| body.ty(twin) == body.ty(inst)) {
                    self.replacements.insert(inst, twin);
                }
                return;
            }
            Op::Intrinsic(asked @ (Intrinsic::IsShared | Intrinsic::IsPrivate)) => {
                let asked = if asked == Intrinsic::IsShared { AddrSpace::Local } else { AddrSpace::Private };
                if let Some(space) = space(body, 0) {
                    self.replacements.insert(inst, body.const_bool(space == asked));
                    self.changed = true;
                }
                return;
            }
            _ => return,
        };
        for index in pointers {
            if let Some(twin) = twin(body, index) {
                body.operands_mut(inst)[index] = twin;
                self.changed = true;
            }
        }
    }
}
