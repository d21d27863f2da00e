//! Prints a function's values and instructions, under the source's names where it gave any.

use super::*;
use crate::diag::Span;
use cranelift_entity::{EntitySet, SecondaryMap};
use rustc_hash::FxHashSet;

pub struct Printer<'a> {
    module: &'a Module<'a>,
    body: &'a Body,
    names: SecondaryMap<Value, String>,
    labels: SecondaryMap<Block, String>,
    /// The instructions that print as constant expressions, where they are used.
    inline: EntitySet<Value>,
}

/// The name, with any quotes, that stands at a place in the source.
fn name_at(source: &str, span: Span) -> Option<&str> {
    let text = source.get(span.offset()?..)?;
    let text = text.strip_prefix('%').unwrap_or(text);
    let length = match text.strip_prefix('"') {
        Some(rest) => rest.find('"')? + 2,
        None => text.bytes().take_while(|&byte| is_name_byte(byte)).count(),
    };
    Some(&text[..length]).filter(|name| name.starts_with(|first: char| !first.is_ascii_digit()))
}

impl<'a> Printer<'a> {
    pub fn new(module: &'a Module, body: &'a Body) -> Printer<'a> {
        let (mut names, mut labels, mut inline) = (SecondaryMap::new(), SecondaryMap::new(), EntitySet::new());
        let (mut taken, mut numbers, mut copies) = (FxHashSet::default(), 0.., 1..);
        let mut name = |span: Span| {
            let Some(wanted) = name_at(module.source, span) else { return numbers.next().unwrap_or(0).to_string() };
            let (stem, quote) = wanted.strip_suffix('"').map_or((wanted, ""), |stem| (stem, "\""));
            let mut name = wanted.to_owned();
            while !taken.insert(name.clone()) {
                name = format!("{stem}.{}{quote}", copies.next().unwrap_or(0));
            }
            name
        };
        let name_span =
            |value: Value| if body[value].spelling == Spelling::Named { body[value].span } else { Span::NONE };
        for &arg in &body.args {
            names[arg] = name(name_span(arg));
        }
        for (block, data) in &body.blocks {
            labels[block] = name(data.span);
            for &inst in &data.insts {
                // LLVM has dropped the other kinds of constant expression.
                use Op::*;
                let op = body.op(inst);
                if body[inst].spelling == Spelling::Inline
                    && matches!(op, Add | Sub | Xor | Trunc | PtrToInt | IntToPtr | Bitcast | AddrSpaceCast | Gep(_))
                    && body.operands(inst).iter().all(|&operand| body.is_constant(operand) || inline.contains(operand))
                {
                    inline.insert(inst);
                } else if body.ty(inst) != Type::Void {
                    names[inst] = name(name_span(inst));
                }
            }
        }
        Printer { module, body, names, labels, inline }
    }

    /// Whether an instruction prints as a constant expression, and so has no line.
    pub fn is_inline(&self, inst: Value) -> bool {
        self.inline.contains(inst)
    }

    fn ty(&self, value: Value) -> TypeName<'a> {
        self.module.types.name(self.body.ty(value))
    }

    pub(super) fn value(&self, value: Value) -> impl Display {
        fmt::from_fn(move |out| self.write_value(value, out))
    }

    fn typed(&self, value: Value) -> impl Display {
        fmt::from_fn(move |out| write!(out, "{} {}", self.ty(value), self.value(value)))
    }

    fn all(&self, values: &[Value]) -> impl Display {
        list(values.iter().map(|&value| self.typed(value)))
    }

    fn write_value(&self, value: Value, out: &mut Formatter) -> fmt::Result {
        let (body, types) = (self.body, &self.module.types);
        let (Inst { op, ty, .. }, operands) = (body[value], body.operands(value));
        match op {
            Op::Int | Op::Float => {
                number(ty, body.big_int(value).or(body.number(value).map(Into::into)).unwrap_or_default()).fmt(out)
            }
            Op::Null | Op::Zero | Op::Undef | Op::Poison => out.write_str(op.keyword()),
            Op::Composite if operands.iter().all(|&member| body.number(member) == Some(0)) => {
                out.write_str("zeroinitializer")
            }
            Op::Composite => write!(out, "{}{}{}", types.brackets(ty).0, self.all(operands), types.brackets(ty).1),
            Op::Global(id) => write!(out, "@{}", identifier(&self.module.globals[id].name)),
            Op::Function(id) => write!(out, "@{}", identifier(&self.module.functions[id].name)),
            _ if !self.inline.contains(value) && self.names[value].is_empty() => write!(out, "<{value}, in no block>"),
            _ if !self.inline.contains(value) => write!(out, "%{}", self.names[value]),
            Op::Gep(element) => {
                write!(out, "getelementptr{} ({}, {})", self.flags(value), types.name(element), self.all(operands))
            }
            _ if op.is_cast() => write!(out, "{} ({} to {})", op.keyword(), self.all(operands), self.ty(value)),
            _ => write!(out, "{} ({})", op.keyword(), self.all(operands)),
        }
    }

    /// The flags that LLVM allows on this instruction.
    fn flags(&self, inst: Value) -> String {
        let Inst { op, ty, flags, .. } = self.body[inst];
        let allowed = match op {
            Op::Add | Op::Sub | Op::Mul | Op::Shl | Op::Trunc => Flags::NUW | Flags::NSW,
            Op::UDiv | Op::SDiv | Op::LShr | Op::AShr => Flags::EXACT,
            Op::Or => Flags::DISJOINT,
            Op::ZExt | Op::UiToFp => Flags::NNEG,
            Op::ICmp(_) => Flags::SAMESIGN,
            Op::Gep(_) => {
                return words(flags & (Flags::INBOUNDS | Flags::NUW | Flags::NSW)).to_string().replace("nsw", "nusw");
            }
            Op::FNeg | Op::FCmp(_) | Op::FpTrunc | Op::FpExt => Flags::FAST,
            _ if op.is_float_binary() || ty.is_float() && matches!(op.keyword(), "call" | "select" | "phi") => {
                Flags::FAST
            }
            _ => Flags::empty(),
        };
        if flags & allowed == Flags::FAST { " fast".into() } else { words(flags & allowed).to_string() }
    }

    pub(super) fn bounds(&self, value: Value) -> Option<(TypeName<'a>, impl Display, impl Display)> {
        let (range, ty) = (self.body.ranges.get(&value)?, self.body.ty(value).scalar());
        Some((self.module.types.name(ty), number(ty, range.low.into()), number(ty, range.high.into())))
    }

    pub(super) fn blocks(&self, out: &mut Formatter) -> fmt::Result {
        for (block, data) in &self.body.blocks {
            match &*self.labels[block] {
                label if block != Block::ENTRY => writeln!(out, "\n{label}:")?,
                label if !label.starts_with(|first: char| first.is_ascii_digit()) => writeln!(out, "{label}:")?,
                _ => {}
            }
            for &inst in data.insts.iter().filter(|&&inst| !self.inline.contains(inst)) {
                writeln!(out, "  {}", self.instruction(inst, block))?;
            }
        }
        Ok(())
    }

    /// An instruction of a block.
    pub fn instruction(&self, inst: Value, block: Block) -> impl Display {
        fmt::from_fn(move |out| {
            if !self.names[inst].is_empty() {
                write!(out, "%{} = ", self.names[inst])?;
            }
            write!(out, "{}{}", self.body.op(inst).keyword(), self.flags(inst))?;
            self.operands(inst, block, out)?;
            self.attachments(inst, out)
        })
    }

    fn operands(&self, inst: Value, block: Block, out: &mut Formatter) -> fmt::Result {
        let (body, types) = (self.body, &self.module.types);
        let (op, ty, operands) = (body.op(inst), self.ty(inst), body.operands(inst));
        let label = |index: usize| format!("label %{}", self.labels[body.labels(inst)[index]]);
        let indices = |indices: &[Value]| list(indices.iter().map(|&index| self.value(index))).to_string();
        match (op, operands) {
            (Op::ICmp(test), &[x, y]) => write!(out, " {} {}, {}", test.name(), self.typed(x), self.value(y)),
            (Op::FCmp(test), &[x, y]) => write!(out, " {} {}, {}", test.name(), self.typed(x), self.value(y)),
            (_, &[x, y]) if op.is_int_binary() || op.is_float_binary() => {
                write!(out, " {}, {}", self.typed(x), self.value(y))
            }
            _ if op.is_cast() => write!(out, " {} to {ty}", self.all(operands)),
            (Op::ExtractValue, _) => write!(out, " {}, {}", self.all(&operands[..1]), indices(&operands[1..])),
            (Op::InsertValue, _) => write!(out, " {}, {}", self.all(&operands[..2]), indices(&operands[2..])),
            (Op::Gep(element), _) => write!(out, " {}, {}", types.name(element), self.all(operands)),
            (Op::Alloca(object, align), &[count]) => {
                write!(out, " {}", types.name(object))?;
                if body.int(count) != Some(1) {
                    write!(out, ", {}", self.typed(count))?;
                }
                write!(
                    out,
                    ", align {}, addrspace({})",
                    align.bytes(),
                    body.ty(inst).space().map_or(0, |space| space as u32)
                )
            }
            (
                Op::Load(access)
                | Op::Store(access)
                | Op::AtomicRmw(_, access)
                | Op::CmpXchg(access)
                | Op::Fence(access),
                _,
            ) => self.access(inst, access, out),
            _ if op.keyword() == "call" => self.call(inst, out),
            (Op::Phi, _) => {
                let entries = body.incoming(inst).flat_map(|(from, value)| {
                    let branch = body[from].insts.last().map_or(&[][..], |&last| body.labels(last));
                    let edges = branch.iter().filter(|&&target| target == block).count();
                    vec![format!("[ {}, %{} ]", self.value(value), self.labels[from]); edges.max(1)]
                });
                write!(out, " {ty} {}", entries.collect::<Vec<_>>().join(", "))
            }
            (Op::Br, _) => write!(out, " {}", label(0)),
            (Op::CondBr, _) => write!(out, " {}, {}, {}", self.all(operands), label(0), label(1)),
            (Op::Switch, _) => {
                writeln!(out, " {}, {} [", self.typed(operands[0]), label(0))?;
                (1..operands.len())
                    .try_for_each(|case| writeln!(out, "    {}, {}", self.typed(operands[case]), label(case)))?;
                out.write_str("  ]")
            }
            (Op::Ret, []) => out.write_str(" void"),
            (_, []) => Ok(()),
            _ => write!(out, " {}", self.all(operands)),
        }
    }

    fn access(&self, inst: Value, access: Access, out: &mut Formatter) -> fmt::Result {
        let (op, operands) = (self.body.op(inst), self.body.operands(inst));
        if access.is_atomic() && matches!(op, Op::Load(_) | Op::Store(_)) {
            out.write_str(" atomic")?;
        }
        if access.volatile {
            out.write_str(" volatile")?;
        }
        match op {
            Op::Load(_) => write!(out, " {}, {}", self.ty(inst), self.all(operands))?,
            Op::Store(_) => write!(out, " {}, {}", self.typed(operands[1]), self.typed(operands[0]))?,
            Op::AtomicRmw(op, _) => write!(out, " {} {}", op.name(), self.all(operands))?,
            Op::CmpXchg(_) => write!(out, " {}", self.all(operands))?,
            _ => {}
        }
        match (access.scope, access.one_space) {
            (Scope::System, false) => {}
            (Scope::System, true) => out.write_str(" syncscope(\"one-as\")")?,
            (scope, one_space) => {
                write!(out, " syncscope(\"{}{}\")", scope.name(), if one_space { "-one-as" } else { "" })?
            }
        }
        if access.is_atomic() {
            write!(out, " {}", access.ordering.name())?;
        }
        match op {
            Op::Fence(_) => return Ok(()),
            Op::CmpXchg(_) => out.write_str(if access.ordering.acquires() { " acquire" } else { " monotonic" })?,
            _ => {}
        }
        write!(out, ", align {}", access.align.bytes())
    }

    /// A call's arguments as LLVM has them: a memory intrinsic's alignments are attributes there.
    fn arguments(&self, call: Value) -> Vec<(Param, Value)> {
        let (body, operands) = (self.body, self.body.operands(call));
        let mut arguments: Vec<_> = operands.iter().map(|&value| (Param::new(body.ty(value)), value)).collect();
        match body.op(call) {
            Op::Intrinsic(Intrinsic::Memcpy | Intrinsic::Memmove | Intrinsic::Memset) => {
                arguments.truncate(4);
                for ((param, _), &align) in arguments.iter_mut().zip(&operands[4..]) {
                    param.align = body.int(align).map(|bytes| Align::of(bytes as u64));
                }
            }
            Op::Call(_, site) | Op::CallIndirect(site) => {
                let params = self.module.call_sites[site].params.iter().zip(arguments);
                arguments =
                    params.map(|(&stated, (actual, value))| (Param { ty: actual.ty, ..stated }, value)).collect();
            }
            _ => {}
        }
        arguments
    }

    fn call(&self, call: Value, out: &mut Formatter) -> fmt::Result {
        let (module, op, ty) = (self.module, self.body.op(call), self.ty(call));
        let site =
            if let Op::Call(_, site) | Op::CallIndirect(site) = op { Some(&module.call_sites[site]) } else { None };
        attributes(&module.types, site.map(|site| site.result).unwrap_or_default()).fmt(out)?;
        if let (Op::CallIndirect(_), [.., callee]) = (op, self.body.operands(call)) {
            write!(out, " addrspace({})", self.body.ty(*callee).space().map_or(0, |space| space as u32))?;
        }
        write!(out, " {ty} ")?;
        match op {
            Op::Call(id, _) => write!(out, "@{}", identifier(&module.functions[id].name))?,
            Op::Intrinsic(intrinsic) => write!(out, "@{}", self.mangled(intrinsic, call))?,
            Op::ReadRegister(name) => {
                return write!(out, "@llvm.read_register.{ty}(metadata !{{!\"{}\"}})", name.name());
            }
            Op::Asm(id) => {
                let InlineAsm { text, constraints, side_effects } = &module.asms[id];
                write!(
                    out,
                    "asm{} {}, {}",
                    if *side_effects { " sideeffect" } else { "" },
                    quoted(text),
                    quoted(constraints)
                )?;
            }
            _ => self.body.operands(call).last().iter().try_for_each(|&&callee| self.value(callee).fmt(out))?,
        }
        let arguments = self.arguments(call);
        let arguments = arguments.iter().map(|&(param, value)| {
            format!("{}{} {}", self.ty(value), attributes(&module.types, param), self.value(value))
        });
        write!(out, "({}){}", list(arguments), words(site.map(|site| site.attrs).unwrap_or_default()))
    }

    fn mangled(&self, intrinsic: Intrinsic, call: Value) -> String {
        let mut name = format!("llvm.{}", intrinsic.name());
        for ty in intrinsic.overloads(self.body, call, &self.module.types).into_iter().flatten().flatten() {
            name += &if ty.is_vector() { format!(".v{}", ty.lanes()) } else { ".".into() };
            name += &match ty.scalar() {
                Type::Int(bits) => format!("i{bits}"),
                Type::BFloat => "bf16".into(),
                Type::Ptr(space) => format!("p{}", space as u32),
                float => format!("f{}", float.bits()),
            };
        }
        name
    }

    /// The declaration that a call to an intrinsic needs.
    pub(super) fn declaration(&self, call: Value) -> Option<String> {
        let ty = self.ty(call);
        match self.body.op(call) {
            Op::Intrinsic(intrinsic) => {
                let arguments = self.arguments(call);
                let params = list(arguments.iter().map(|&(_, value)| self.ty(value)));
                Some(format!("declare {ty} @{}({params})", self.mangled(intrinsic, call)))
            }
            Op::ReadRegister(_) => Some(format!("declare {ty} @llvm.read_register.{ty}(metadata)")),
            _ => None,
        }
    }

    fn attachments(&self, inst: Value, out: &mut Formatter) -> fmt::Result {
        let Inst { op, ty, flags, .. } = self.body[inst];
        if let Some((ty, low, high)) = self.bounds(inst).filter(|_| matches!(op.keyword(), "load" | "call")) {
            write!(out, ", !range !{{{ty} {low}, {ty} {high}}}")?;
        }
        let accuracies = [(Flags::ULP_2_5, 2.5), (Flags::ULP_2, 2.0), (Flags::ULP_1, 1.0)];
        if let Some((_, ulps)) = accuracies.iter().find(|(flag, _)| flags.contains(*flag) && ty.is_float()) {
            write!(out, ", !fpmath !{{float {ulps:.1}}}")?;
        }
        let hints = [
            (Flags::INVARIANT, ", !invariant.load !{}"),
            (Flags::NONTEMPORAL, ", !nontemporal !{i32 1}"),
            (Flags::NOCLOBBER, ", !amdgpu.noclobber !{}"),
            (Flags::NOUNDEF, ", !noundef !{}"),
            (Flags::NO_REMOTE_MEMORY, ", !amdgpu.no.remote.memory !{}"),
            (Flags::NO_FINE_GRAINED_MEMORY, ", !amdgpu.no.fine.grained.memory !{}"),
        ];
        hints.iter().filter(|(flag, _)| flags.contains(*flag)).try_for_each(|(_, text)| out.write_str(text))
    }
}
