//! Makes an instruction of the parts that the grammar has left on the reader's stacks.

use super::attributes::{Keyword, ParsedAttr};
use super::values::ParsedValue;
use super::{Reader, Token};
use crate::diag::{Result, Span, bail};
use crate::ir::build::{self, Operation, PhiEntry};
use crate::ir::{Access, Flags, FloatPredicate, IntPredicate, Op, Ordering, RmwOp, Scope, Type, Value};
use smallvec::SmallVec;

/// `[ value, %label ]`
pub struct ParsedPhiEntry {
    pub value: ParsedValue,
    pub label: Token,
}

impl Reader<'_> {
    /// The operation that its keyword alone gives. The one that [`Op`] has no keyword for is `ptrtoaddr`.
    pub fn op(&self, keyword: Token) -> Op {
        Op::from_keyword(self.bytes(keyword)).unwrap_or(Op::PtrToInt)
    }

    #[inline]
    pub fn operation(&self, keyword: Token, flags: Flags) -> Operation {
        Operation { op: self.op(keyword), flags }
    }

    /// A cast with a keyword, which is only ever `addrspacecast nonnull`. The promise is dropped.
    pub fn promising_cast(&mut self, keyword: Token, promise: Token, to: Type) -> Result<Operation> {
        if self.op(keyword) != Op::AddrSpaceCast || self.text(promise) != "nonnull" {
            return Err(self.unknown_keyword(promise));
        }
        self.inst.stated_type = to;
        Ok(Op::AddrSpaceCast.into())
    }

    pub fn va_arg(&mut self, keyword: Token, list: Value, ty: Type) -> Result<Operation> {
        let span = self.span(keyword);
        self.ensure_block(span)?;
        Ok(self.builder.va_arg(list, ty, &mut self.inst, span))
    }

    pub fn bit_extract(&mut self, keyword: Token, ty: Type, bytes: Value, offset: Value) -> Result<Operation> {
        let span = self.span(keyword);
        self.ensure_block(span)?;
        self.builder.bit_extract(ty, bytes, offset, &mut self.inst, span)
    }

    pub fn bit_insert(&mut self, keyword: Token, bytes: Value, field: Value, offset: Value) -> Result<Operation> {
        let span = self.span(keyword);
        self.ensure_block(span)?;
        self.builder.bit_insert(bytes, field, offset, &mut self.inst, span)
    }

    /// `keyword` is `icmp` or `fcmp`.
    pub fn comparison(&self, keyword: Token, flags: Flags, predicate: Token) -> Result<Operation> {
        let op = match self.text(keyword) {
            "icmp" => IntPredicate::from_name(self.text(predicate)).map(Op::ICmp),
            _ => FloatPredicate::from_name(self.text(predicate)).map(Op::FCmp),
        };
        let op = op.ok_or_else(|| self.unknown_keyword(predicate))?;
        Ok(Operation { op, flags })
    }

    /// The operation of an `atomicrmw`. The lexer takes `add` for a `binary` operation, but `xchg` for a plain keyword,
    /// which is then among the attributes.
    pub fn atomic_rmw(&mut self, keyword: Token, binary: Option<Token>) -> Result<Op> {
        let op = self.take_rmw_keyword().or_else(|| RmwOp::from_name(self.text(binary?)));
        let Some(op) = op else { bail!(self.span(keyword), "this `atomicrmw` names no operation that it can do") };
        Ok(Op::AtomicRmw(op, Access::default()))
    }

    fn take_rmw_keyword(&mut self) -> Option<RmwOp> {
        for (index, &attr) in self.attrs.iter().enumerate() {
            if let ParsedAttr::Keyword(token) = attr
                && let Some(op) = RmwOp::from_name(self.text(token))
            {
                self.attrs.remove(index);
                return Some(op);
            }
        }
        None
    }

    pub fn push_label(&mut self, name: Token) -> Result<()> {
        let block = self.local_block(name)?;
        self.inst.labels.push(block);
        Ok(())
    }

    /// Ends an instruction. With no operation, it is a call that the builder drops.
    pub fn instruction(&mut self, span: Span, name: Option<Token>, operation: Option<Operation>) -> Result<()> {
        self.ensure_block(span)?;
        let Some(Operation { op, flags }) = operation else {
            self.discard_parts();
            self.attach_location(None);
            return Ok(());
        };

        // The options after the last operand, such as `align`, are known only now.
        let op = match op {
            Op::Alloca(ty, _) => self.complete_alloca(ty),
            Op::Load(_) | Op::Store(_) | Op::AtomicRmw(..) | Op::CmpXchg(_) | Op::Fence(_) => {
                self.complete_access(op)?
            }
            _ => op,
        };
        self.attrs.clear();

        let mut inst = self.builder.create_inst(Operation { op, flags }, &mut self.inst, span)?;
        if self.builder.body.ty(inst) != Type::Void {
            inst = self.define_value(name, inst)?;
        } else if name.is_some() {
            bail!(span, "this instruction has no result to name");
        }
        self.builder.finish_inst(inst, &mut self.inst);
        self.attach_location(Some(inst));
        Ok(())
    }

    fn discard_parts(&mut self) {
        self.inst.operands.clear();
        self.inst.attachments.clear();
        self.inst.range = None;
        self.attrs.clear();
    }

    pub fn phi(&mut self, span: Span, name: Option<Token>, flags: Flags) -> Result<()> {
        self.ensure_block(span)?;
        // The last entry is made first, since the members of composite constants are on a stack.
        let mut entries = SmallVec::<[PhiEntry; 8]>::new();
        while let Some(ParsedPhiEntry { value, label }) = self.phi_entries.pop() {
            let block = self.local_block(label)?;
            let value = self.value(self.inst.stated_type, value)?;
            entries.push(PhiEntry { block, value, span: self.span(label) });
        }
        entries.reverse();
        self.builder.set_phi_entries(&entries, &mut self.inst)?;
        self.instruction(span, name, Some(Operation { op: Op::Phi, flags }))
    }

    fn complete_alloca(&mut self, ty: Type) -> Op {
        let mut align = None;
        let mut space = None;
        for &attr in &self.attrs {
            match attr {
                ParsedAttr::Align(stated) => align = Some(stated),
                ParsedAttr::Space(stated) => space = Some(stated),
                _ => {}
            }
        }
        self.builder.alloca(ty, align, space, &mut self.inst)
    }

    /// Fills in how an operation accesses memory.
    fn complete_access(&mut self, op: Op) -> Result<Op> {
        // The text has a store's value first, and the IR its pointer.
        if let Op::Store(_) = op {
            self.inst.operands.swap(0, 1);
        }
        // An upgraded atomic intrinsic already has its ordering and scope.
        let mut access = op.access().unwrap_or_default();
        access.align = self.builder.default_align(op, &self.inst);
        for &attr in &self.attrs {
            match attr {
                ParsedAttr::Align(align) => access.align = align,
                ParsedAttr::Keyword(token) => self.add_access_keyword(token, &mut access)?,
                _ => {}
            }
        }
        Ok(op.with_access(access))
    }

    fn add_access_keyword(&self, token: Token, access: &mut Access) -> Result<()> {
        let Keyword { name, arguments } = self.keyword(token);
        match name {
            "volatile" => access.volatile = true,
            // The ordering makes an access atomic, and a `cmpxchg` that never fails spuriously serves as a weak one.
            "atomic" | "weak" => {}
            // An operation that is atomic on a whole vector is so on each element.
            "elementwise" => {}
            "singlethread" => access.scope = Scope::SingleThread,
            "syncscope" => build::set_sync_scope(access, arguments.trim_matches('"'), self.span(token))?,
            _ => {
                let ordering = Ordering::from_name(name).ok_or_else(|| self.unknown_keyword(token))?;
                access.ordering = build::covering_ordering(access.ordering, ordering);
            }
        }
        Ok(())
    }
}
