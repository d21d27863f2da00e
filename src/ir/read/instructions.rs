//! Makes an instruction of the parts that the grammar has left on the reader's stacks.
//!
//! Only what the result's type depends on is checked here. The verifier checks the rest.

use super::attributes::Attr;
use super::{Reader, Token};
use crate::diag::{Error, Result, Span, bail};
use crate::ir::*;

impl Reader<'_> {
    pub fn statement(&mut self, at: Span, name: Option<Token>, op: Op, flags: Flags) -> Result<()> {
        self.ensure_block(at)?;
        // An empty `llvm.assume` is what is left of a call that is dropped.
        if op == Op::Intrinsic(Intrinsic::Assume) && self.operands.is_empty() {
            self.metadata.attached.clear();
            return Ok(());
        }
        let op = match op {
            Op::Alloca(ty, _) => self.alloca(ty),
            Op::Load(_) | Op::Store(_) | Op::AtomicRmw(..) | Op::CmpXchg(_) | Op::Fence(_) => self.with_access(op)?,
            _ => op,
        };
        let ty = self.result_type(at, op, 0)?;
        let mut inst = self.body.create(op, ty, &self.operands, flags, at);
        self.operands.clear();
        self.attrs.clear();
        if !self.labels.is_empty() {
            if op == Op::Switch && self.labels.len() != self.body.operands(inst).len() {
                bail!(at, "this `switch` has an operand too many");
            }
            self.body.set_labels(inst, &self.labels);
            self.labels.clear();
        }
        match (ty, name) {
            (Type::Void, Some(_)) => bail!(at, "this instruction has no result to name"),
            (Type::Void, None) => {}
            _ => inst = self.define_value(name, inst)?,
        }
        if let Some(range) = self.result_range.take() {
            self.body.set_range(inst, range);
        }
        self.attach_to_instruction(inst);
        self.append(inst);
        Ok(())
    }

    /// The type of an operation on the operands from `start`.
    pub fn result_type(&mut self, at: Span, op: Op, start: usize) -> Result<Type> {
        let (body, types) = (&self.body, &mut self.module.types);
        let ty = match (op, &self.operands[start..]) {
            (_, &[x, _]) if op.is_int_binary() || op.is_float_binary() => Some(body.ty(x)),
            (_, [_]) if op.is_cast() => Some(self.stated),
            (Op::ICmp(_) | Op::FCmp(_), &[x, _]) => Some(body.ty(x).with_scalar(Type::I1)),
            (Op::FNeg | Op::Freeze, &[x]) | (Op::Select | Op::AtomicRmw(..), &[_, x, ..]) => Some(body.ty(x)),
            (Op::InsertElement | Op::InsertValue, &[x, ..]) => Some(body.ty(x)),
            (Op::ExtractElement, &[x, _]) => Some(body.ty(x).scalar()),
            (Op::ShuffleVector, &[x, _, mask]) if body.ty(x).is_vector() => {
                Some(body.ty(mask).with_scalar(body.ty(x).scalar()))
            }
            (Op::ExtractValue, [x, indices @ ..]) => body.member_type(body.ty(*x), indices, types),
            (Op::Gep(_), operands @ &[pointer, ..]) if body.ty(pointer).is_ptr() => {
                let shape = operands.iter().map(|&operand| body.ty(operand)).find(|ty| ty.is_vector());
                Some(shape.unwrap_or(Type::Void).with_scalar(body.ty(pointer).scalar()))
            }
            (Op::CmpXchg(_), &[_, x, _]) => Some(types.structure(&[body.ty(x), Type::I1], false)),
            (Op::Alloca(..) | Op::Load(_) | Op::Phi | Op::Intrinsic(_) | Op::ReadRegister(_), _) => Some(self.stated),
            (Op::Call(..) | Op::CallIndirect(_) | Op::Asm(_), _) => Some(self.stated),
            _ => (op.is_terminator() || matches!(op, Op::Store(_) | Op::Fence(_))).then_some(Type::Void),
        };
        ty.ok_or_else(|| Error::new(at, format!("these are not operands that `{}` can take", op.keyword())))
    }

    pub fn op(&self, word: Token) -> Op {
        // `ptrtoaddr` is the one word that the printer never writes.
        Op::from_keyword(word.bytes(self.module.source)).unwrap_or(Op::PtrToInt)
    }

    pub fn compare(&self, kind: Token, predicate: Token) -> Result<Op> {
        let op = match self.text(kind) {
            "icmp" => IntPredicate::from_name(self.text(predicate)).map(Op::ICmp),
            _ => FloatPredicate::from_name(self.text(predicate)).map(Op::FCmp),
        };
        op.ok_or_else(|| self.unknown_word(predicate))
    }

    pub fn phi(&mut self, at: Span, name: Option<Token>, flags: Flags) -> Result<()> {
        self.ensure_block(at)?;
        let ty = self.stated;
        let mut entries = smallvec::SmallVec::<[(Block, Value, Token); 8]>::new();
        // From the last, since the members of constants are on a stack.
        while let Some((raw, label)) = self.entries.pop() {
            entries.push((self.block(label)?, self.value(ty, raw)?, label));
        }
        entries.sort_unstable_by_key(|&(block, _, label)| (block, label.start));
        for pair in entries.windows(2).filter(|pair| pair[0].0 == pair[1].0 && pair[0].1 != pair[1].1) {
            if self.body[pair[0].1].spelling != Spelling::Inline {
                bail!(pair[1].2.span(), "the phi has two different values for this block");
            }
        }
        entries.dedup_by_key(|entry| entry.0);
        entries.sort_unstable_by_key(|entry| entry.2.start);
        self.labels.extend(entries.iter().map(|entry| entry.0));
        self.operands.extend(entries.iter().map(|entry| entry.1));
        self.statement(at, name, Op::Phi, flags)
    }

    fn alloca(&mut self, ty: Type) -> Op {
        let (mut space, mut align) = (self.renumber(AddrSpace::Flat), self.module.types.align(ty));
        for attr in &self.attrs {
            match *attr {
                Attr::Space(stated) => {
                    self.age.private_is_5 |= stated == AddrSpace::Private;
                    space = stated;
                }
                Attr::Align(stated) => align = stated,
                _ => {}
            }
        }
        if self.operands.is_empty() {
            self.operands.push(self.body.const_bits(Type::I32, 1));
        }
        self.stated = Type::Ptr(space);
        Op::Alloca(ty, align)
    }

    pub fn atomic_rmw(&mut self, start: Token, op: Option<Token>) -> Result<Op> {
        let word = |attr: &Attr| if let Attr::Word(word) = attr { RmwOp::from_name(self.text(*word)) } else { None };
        let op = match self.attrs.iter().position(|attr| word(attr).is_some()) {
            Some(index) => {
                let op = word(&self.attrs[index]);
                self.attrs.remove(index);
                op
            }
            None => op.and_then(|op| RmwOp::from_name(self.text(op))),
        };
        let Some(op) = op else { bail!(start.span(), "this `atomicrmw` names no operation that it can do") };
        Ok(Op::AtomicRmw(op, Access::default()))
    }

    /// Fills in how an operation accesses memory, now that all its words are read.
    fn with_access(&mut self, op: Op) -> Result<Op> {
        if let Op::Store(_) = op {
            self.operands.swap(0, 1);
        }
        let (types, ty) = (&self.module.types, self.operands.get(1).map_or(self.stated, |&value| self.body.ty(value)));
        // An atomic operation that states no alignment is aligned to its size.
        let sized = |access| Access { align: Align::of(types.store_size(ty)), ..access };
        Ok(match op {
            Op::Load(_) => Op::Load(self.access(Access::plain(types.align(ty)))?),
            Op::Store(_) => Op::Store(self.access(Access::plain(types.align(ty)))?),
            Op::AtomicRmw(op, access) => Op::AtomicRmw(op, self.access(sized(access))?),
            Op::CmpXchg(access) => Op::CmpXchg(self.access(sized(access))?),
            _ => Op::Fence(self.access(Access::default())?),
        })
    }

    fn access(&self, mut access: Access) -> Result<Access> {
        for attr in &self.attrs {
            match *attr {
                Attr::Align(align) => access.align = align,
                Attr::Word(text) => match self.word(text) {
                    ("volatile", _) => access.volatile = true,
                    ("atomic" | "weak", _) => {}
                    ("singlethread", _) => access.scope = Scope::SingleThread,
                    ("syncscope", name) => {
                        let name = name.trim_matches('"');
                        let scope = name.strip_suffix("one-as").map_or(name, |scope| scope.trim_end_matches('-'));
                        access.one_space = scope != name;
                        // These processors have no clusters, and the next wider scope covers one.
                        let Some(scope) = Scope::from_name(if scope == "cluster" { "agent" } else { scope }) else {
                            bail!(text.span(), "the synchronisation scope `{name}` is not supported");
                        };
                        access.scope = scope;
                    }
                    // `cmpxchg` has two orderings, and gets one that covers both.
                    (word, _) => {
                        access.ordering = match (access.ordering, Ordering::from_name(word)) {
                            (_, None) => return Err(self.unknown_word(text)),
                            (Ordering::Release, Some(Ordering::Acquire)) => Ordering::AcqRel,
                            (first, Some(second)) => first.max(second),
                        }
                    }
                },
                _ => {}
            }
        }
        Ok(access)
    }
}
