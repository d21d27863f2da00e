//! Statements that compute a value. Each guards its operands, so that the result is never poison and never one of two.

use super::generator::{Generator, Statement, list};
use super::types::{FLOAT, I1, I32, I64, Kind, MAX_BYTES, Type, Value};

pub const STATEMENTS: &[Statement] = &[
    integer,
    integer,
    shift,
    division,
    integer_intrinsic,
    overflow,
    idiom,
    promise,
    float,
    float,
    float_intrinsic,
    comparison,
    selection,
    conversion,
    conversion,
    reinterpretation,
    lanes,
    reduction,
    aggregate,
    hardware,
    exact_floats,
];

const INT_PREDICATES: [&str; 10] = ["eq", "ne", "ugt", "uge", "ult", "ule", "sgt", "sge", "slt", "sle"];
const FLOAT_PREDICATES: [&str; 16] =
    ["oeq", "ogt", "oge", "olt", "ole", "one", "ord", "uno", "ueq", "ugt", "uge", "ult", "ule", "une", "true", "false"];

impl Generator<'_> {
    fn int_type(&mut self) -> Type {
        self.type_where(|ty| !ty.is_float()).unwrap_or(I32)
    }

    fn float_type(&mut self) -> Type {
        self.type_where(Type::is_float).unwrap_or(FLOAT)
    }

    /// The value under something that selection may fold into its user.
    pub fn modified(&mut self, x: &Value) -> Value {
        if x.ty.is_float() {
            let x = if self.chance(50) { self.call(x.ty, "fabs", &[x]) } else { x.clone() };
            return if self.chance(60) { define!(self, x.ty, "fneg {x}") } else { x };
        }
        let bits = if self.chance(70) {
            self.pick(&[1, 8, 8, 16, 16, 22, 23, 24, 24, 31, 32])
        } else {
            self.rng.u32(1..=x.ty.bits)
        };
        let bits = bits.min(x.ty.bits);
        let amount = x.ty.number(
            ((x.ty.bits - bits) * u32::from(self.chance(80)) + bits * u32::from(self.chance(20)))
                .min(x.ty.bits - 1)
                .into(),
        );
        match self.rng.u8(..7) {
            0 => self.binary("xor", x, &x.ty.number(-1)),
            1 => self.binary("sub", &x.ty.number(0), x),
            2 | 3 => {
                let op = self.pick(&["shl", "lshr", "ashr"]);
                self.binary(op, x, &amount)
            }
            _ => {
                let x = if self.chance(30) { self.binary("lshr", x, &amount) } else { x.clone() };
                let (narrow, signed) = (self.resize(&x, bits, false), self.rng.bool());
                self.resize(&narrow, x.ty.bits, signed)
            }
        }
    }

    /// A shift amount that is below the width.
    fn amount(&mut self, ty: Type) -> Value {
        if self.chance(50) {
            let (same, edge) = (self.rng.bool(), self.pick(&[1, 8, 16, 24, 31, 32, 33, ty.bits - 1]));
            return ty.by_lane(|| ty.int_text(if same { edge % ty.bits } else { self.rng.u32(..ty.bits) }.into()));
        }
        let any = self.operand(ty);
        self.binary("and", &any, &ty.number((1 << ty.bits.ilog2()) - 1))
    }

    /// A comparison of two values of this type.
    pub fn test(&mut self, ty: Type) -> Value {
        let (x, y) = (self.variable_operand(ty), self.operand(ty));
        self.random_compare(&x, &y)
    }

    fn random_compare(&mut self, x: &Value, y: &Value) -> Value {
        let predicate = if x.ty.is_float() { self.pick(&FLOAT_PREDICATES) } else { self.pick(&INT_PREDICATES) };
        self.compare(predicate, x, y)
    }

    /// An i1 that often goes both ways.
    pub fn condition(&mut self) -> Value {
        match self.rng.u8(..8) {
            0 | 1 => self.variable_operand(I1),
            2 | 3 => {
                let index = self.variable_operand(I32);
                let mask = I32.number(self.pick(&[1, 2, 3, 4, 8]));
                let bit = self.binary("and", &index, &mask);
                let predicate = self.pick(&["eq", "ne"]);
                self.compare(predicate, &bit, &I32.number(0))
            }
            4 => {
                let (op, x, y) = (self.pick(&["and", "or", "xor"]), self.test(I32), self.variable_operand(I1));
                self.binary(op, &x, &y)
            }
            _ => {
                let ty = self.any_type().scalar();
                self.test(ty)
            }
        }
    }

    /// The float where its size is below the limit, and zero elsewhere.
    fn bounded(&mut self, x: &Value, limit: f64) -> Value {
        let size = self.call(x.ty, "fabs", &[x]);
        let fits = self.compare("olt", &size, &x.ty.real(limit));
        self.select(&fits, x, &x.ty.real(0.0))
    }

    fn members(&mut self, pair: &str, types: [Type; 2]) {
        let skipped = self.rng.usize(..5);
        for (index, ty) in types.into_iter().enumerate().filter(|&(index, _)| index != skipped) {
            let member = define!(self, ty, "extractvalue {{{}}} {pair}, {index}", list(types));
            self.offer(member);
        }
    }
}

fn integer(g: &mut Generator) {
    let (ty, op) = (g.int_type(), g.pick(&["add", "add", "sub", "mul", "and", "or", "xor"]));
    let [x, y] = g.operands(ty);
    let result = g.binary(op, &x, &y);
    g.offer(result);
}

fn shift(g: &mut Generator) {
    let (ty, op) = (g.int_type(), g.pick(&["shl", "lshr", "ashr"]));
    let (x, amount) = (g.operand(ty), g.amount(ty));
    let result = g.binary(op, &x, &amount);
    g.offer(result);
}

fn division(g: &mut Generator) {
    let ty = g.type_where(|ty| !ty.is_float() && ty.bits > 2 && ty.count() <= 4).unwrap_or(I32);
    let (x, signed) = (g.operand(ty), g.rng.bool());
    let divisor = if g.chance(40) {
        let mut candidate = ty.constant(&mut g.rng);
        while candidate.name.split([' ', ',', '>']).any(|lane| lane == "0" || lane == "-1") {
            candidate = ty.constant(&mut g.rng);
        }
        candidate
    } else {
        let (y, least) = (g.operand(ty), g.binary("shl", &ty.number(1), &ty.number((ty.bits - 1).into())));
        let (is_least, is_minus_one) = (g.compare("eq", &x, &least), g.compare("eq", &y, &ty.number(-1)));
        let (overflows, is_zero) = (g.binary("and", &is_least, &is_minus_one), g.compare("eq", &y, &ty.number(0)));
        let is_undefined = g.binary("or", &overflows, &is_zero);
        g.select(&is_undefined, &ty.number(1), &y)
    };
    for part in g.pick::<&[&str]>(&[&["div"], &["rem"], &["div", "rem"], &["rem", "div"]]) {
        let result = g.binary(&format!("{}{part}", if signed { 's' } else { 'u' }), &x, &divisor);
        g.offer(result);
    }
}

fn integer_intrinsic(g: &mut Generator) {
    let (ty, sign) = (g.int_type(), g.pick(&['s', 'u']));
    let x = g.operand(ty);
    let (name, rest) = match g.rng.u8(..12) {
        0..=2 => (format!("{sign}{}", g.pick(&["min", "max"])), vec![g.operand(ty)]),
        3 | 4 => (format!("{sign}{}.sat", g.pick(&["add", "sub"])), vec![g.operand(ty)]),
        5 | 6 => (g.pick(&["abs", "ctlz", "cttz"]).into(), vec![I1.number(0)]),
        7 => (g.pick(&["ctpop", "bitreverse", if ty.bits % 16 == 0 { "bswap" } else { "ctpop" }]).into(), vec![]),
        8 => (format!("{sign}shl.sat"), vec![g.amount(ty)]),
        9 if ty.bits > 1 && g.rng.bool() => (format!("{sign}cmp"), vec![g.operand(ty)]),
        9 => (format!("{sign}mul.fix{}", g.maybe(50, ".sat")), vec![g.operand(ty), I32.number(0)]),
        _ => (
            g.pick(&["fshl", "fshr"]).into(),
            vec![if g.rng.bool() { x.clone() } else { g.operand(ty) }, g.operand(ty)],
        ),
    };
    let result = g.call(ty, &name, &[&x].into_iter().chain(&rest).collect::<Vec<_>>());
    g.offer(result);
}

fn overflow(g: &mut Generator) {
    let (ty, op) = (g.int_type(), g.pick(&["sadd", "uadd", "ssub", "usub", "smul", "umul"]));
    let [x, y] = g.operands(ty);
    let pair = name!(g, "call {{{ty}, {}}} @llvm.{op}.with.overflow({x}, {y})", ty.of(I1));
    g.members(&pair, [ty, ty.of(I1)]);
}

/// Shapes that a compiler looks for, and near misses of them.
fn idiom(g: &mut Generator) {
    let ty = g.int_type();
    let [x, y, z] = g.operands(ty);
    let [first, second] = [(); 2].map(|_| g.pick(&["add", "add", "sub", "mul", "and", "or", "xor"]));
    let result = match g.rng.u8(..8) {
        0 => {
            let (signed, shift) = (g.rng.bool(), g.pick(&["lshr", "ashr"]));
            let [x, y] = [x, y].map(|factor| g.resize(&factor, 2 * ty.bits, signed));
            let product = g.binary("mul", &x, &y);
            let high = g.binary(shift, &product, &product.ty.number(ty.bits.into()));
            g.resize(&high, ty.bits, false)
        }
        1 => {
            let left = g.rng.u32(..ty.bits);
            let right = if g.chance(80) { (ty.bits - left) % ty.bits } else { g.rng.u32(..ty.bits) };
            let y = if g.rng.bool() { x.clone() } else { y };
            let (high, low) =
                (g.binary("shl", &x, &ty.number(left.into())), g.binary("lshr", &y, &ty.number(right.into())));
            let op = g.pick(&["or", "or", "add", "xor"]);
            g.binary(op, &high, &low)
        }
        2 => {
            let others = g.binary("xor", &z, &ty.number(-1));
            let (x, y) = (g.binary("and", &x, &z), g.binary("and", &y, &others));
            g.binary(first, &x, &y)
        }
        3 => [y, z].iter().fold(x, |inner, bound| {
            let bound = if g.rng.bool() { ty.constant(&mut g.rng) } else { bound.clone() };
            let name = g.pick(&["smin", "smax", "umin", "umax"]);
            g.call(ty, name, &[&inner, &bound])
        }),
        4 => {
            let (sum, signed) = (g.binary(first, &x, &y), g.rng.bool());
            let carry = g.random_compare(&sum, &x);
            let carry = g.resize(&carry, ty.bits, signed);
            g.binary(second, &z, &carry)
        }
        5 => {
            let (inner, again) = (g.binary(first, &x, &y), g.pick(&[&x, &y]));
            g.binary(second, &inner, again)
        }
        6 => {
            let (name, is_zero) = (g.pick(&["ctlz", "cttz"]), g.compare("eq", &x, &ty.number(0)));
            let (zeros, other) = (g.call(ty, name, &[&x, &I1.number(1)]), g.pick(&[-1, ty.bits.into(), 0]));
            g.select(&is_zero, &ty.number(other), &zeros)
        }
        _ => {
            let inner = g.binary(first, &x, &y);
            g.binary(second, &inner, &z)
        }
    };
    g.offer(result);
}

/// Operations with flags and assumptions that hold.
fn promise(g: &mut Generator) {
    let ty = g.type_where(|ty| !ty.is_float() && ty.bits >= 8).unwrap_or(I32);
    let (bits, signed) = (ty.bits / 2 - 1, g.rng.bool());
    let [x, y] = g.operands(ty).map(|wide| {
        let narrow = g.resize(&wide, bits, false);
        g.resize(&narrow, ty.bits, signed)
    });
    let flags = if signed { "nsw" } else { "nuw nsw" };
    let result = match g.rng.u8(..6) {
        0 => {
            let factor = ty.number(g.rng.i128(1..8));
            let product = g.binary(&format!("mul {flags}"), &x, &factor);
            g.binary(if signed { "sdiv exact" } else { "udiv exact" }, &product, &factor)
        }
        1 if !signed => {
            let high = g.binary("shl nuw", &x, &ty.number(bits.into()));
            g.binary("or disjoint", &high, &y)
        }
        2 if !signed && ty.lanes.is_none() && bits < 100 => {
            let is_small = g.compare("ult", &x, &ty.number(1 << bits));
            emit!(g, "call void @llvm.assume({is_small})");
            x
        }
        3 => g.binary("sub nsw", &x, &y),
        _ => {
            let op = g.pick(&["add", "mul"]);
            g.binary(&format!("{op} {flags}"), &x, &y)
        }
    };
    g.offer(result);
}

/// Sums and products of small integers, which are the same however they are fused and whatever is flushed.
fn exact_floats(g: &mut Generator) {
    let source = g.int_type();
    let ty = source.of(Type::float(g.pick(&[16, 32, 32, 64])));
    if ty.bytes() > MAX_BYTES {
        return;
    }
    let small = |g: &mut Generator| {
        if g.chance(30) {
            return ty.real(g.pick(&[1.0, -2.0, 0.5, 3.0, -5.0]));
        }
        let any = g.variable_operand(source);
        let narrow = g.resize(&any, 3, true);
        let float = g.cast("sitofp", &narrow, ty);
        if g.chance(30) { g.modified(&float) } else { float }
    };
    let mut total = small(g);
    for _ in 0..g.rng.u32(1..5) {
        let (x, y, flags) = (small(g), small(g), g.maybe(60, " contract nnan ninf"));
        total = if g.chance(40) {
            g.call(ty, "fmuladd", &[&x, &y, &total])
        } else {
            let product = g.binary(&format!("fmul{flags}"), &x, &y);
            let (op, [x, y]) = (g.pick(&["fadd", "fsub"]), g.pick(&[[&product, &total], [&total, &product]]));
            g.binary(&format!("{op}{flags}"), x, y)
        };
    }
    let bits = g.cast("bitcast", &total, ty.with_bits(ty.bits));
    g.offer(bits);
}

fn float(g: &mut Generator) {
    if g.profile.flushes {
        return exact_floats(g);
    }
    let (ty, op) =
        (g.float_type(), g.pick(&["fadd", "fadd", "fadd", "fsub", "fsub", "fmul", "fmul", "fmul", "fdiv", "frem"]));
    let [x, y] = g.operands(ty);
    let result = g.binary(op, &x, &y);
    g.offer(result);
}

fn float_intrinsic(g: &mut Generator) {
    if g.profile.flushes {
        return exact_floats(g);
    }
    let ty = g.float_type();
    let [x, y, z] = g.operands(ty);
    let result = match g.rng.u8(..12) {
        0..=2 => {
            let name =
                g.pick(&["floor", "ceil", "trunc", "rint", "nearbyint", "roundeven", "round", "sqrt", "canonicalize"]);
            g.call(ty, name, &[&x])
        }
        3 | 4 => g.call(ty, "fma", &[&x, &y, &z]),
        5 => {
            let sign = g.settled(&y);
            g.call(ty, "copysign", &[&x, &sign])
        }
        6 => {
            let (any, bits) = (g.operand(ty.of(I32)), g.pick(&[5, 9, 12, 32]));
            let narrow = g.resize(&any, bits, true);
            let exponent = g.resize(&narrow, 32, true);
            g.call(ty, "ldexp", &[&x, &exponent])
        }
        7 => {
            let classes = g.rng.i128(0..0x100) << 2 | g.pick(&[0, 3]);
            g.call(ty.of(I1), "is.fpclass", &[&x, &I32.number(classes)])
        }
        8 => {
            let finite = g.bounded(&x, f64::INFINITY);
            let pair = name!(g, "call {{{ty}, {}}} @llvm.frexp({finite})", ty.of(I32));
            return g.members(&pair, [ty, ty.of(I32)]);
        }
        _ => {
            let bounds = if g.chance(30) { [ty.real(0.0), ty.real(1.0)] } else { [g.settled(&y), g.settled(&z)] };
            let (count, x) = (g.rng.usize(1..=2), g.settled(&x));
            bounds[..count].iter().fold(x, |inner, bound| {
                let name =
                    g.pick(&["minnum", "maxnum", "minnum", "maxnum", "minimum", "maximum", "minimumnum", "maximumnum"]);
                g.call(ty, name, &[&inner, bound])
            })
        }
    };
    g.offer(result);
}

fn comparison(g: &mut Generator) {
    let ty = g.any_type();
    let result = if g.rng.bool() { g.test(ty) } else { g.condition() };
    g.offer(result);
}

fn selection(g: &mut Generator) {
    let ty = g.any_type();
    let [x, y] = g.operands(ty);
    let condition = match g.rng.u8(..4) {
        0 => g.random_compare(&x, &y),
        1 => g.operand(ty.of(I1)),
        _ => g.condition(),
    };
    let mut result = if g.rng.bool() { g.select(&condition, &x, &y) } else { g.select(&condition, &y, &x) };
    if g.chance(10) {
        result = define!(g, ty, "freeze {result}");
    }
    g.offer(result);
}

fn conversion(g: &mut Generator) {
    let (from, scalar) = (
        g.any_type(),
        if g.profile.flushes || g.chance(80) { g.any_type().scalar() } else { Type::random_scalar(&mut g.rng) },
    );
    let (to, signed) = (from.of(scalar), g.rng.bool());
    if to.bytes() > MAX_BYTES {
        return;
    }
    let (x, sign) = (g.operand(from), if signed { "si" } else { "ui" });
    let result = match (from.is_float(), to.is_float()) {
        (false, false) => g.resize(&x, to.bits, signed),
        (false, true) => g.cast(&format!("{sign}tofp"), &x, to),
        (true, true) if from.bits == to.bits => {
            let wide = g.cast("fpext", &x, from.of(Type::float(64)));
            g.cast("fptrunc", &wide, to)
        }
        (true, true) => g.cast(if from.bits < to.bits { "fpext" } else { "fptrunc" }, &x, to),
        (true, false) if g.chance(40) => g.call(to, &format!("fpto{sign}.sat"), &[&x]),
        (true, false) if to == I64 && g.chance(30) => {
            let (x, name) = (g.bounded(&x, 1e18), g.pick(&["llrint", "llround"]));
            g.call(to, name, &[&x])
        }
        (true, false) => {
            let x = g.bounded(&x, f64::from(to.bits - u32::from(signed)).exp2());
            let x = if signed { x } else { g.call(from, "fabs", &[&x]) };
            g.cast(&format!("fpto{sign}"), &x, to)
        }
    };
    g.offer(result);
}

fn reinterpretation(g: &mut Generator) {
    let from = g.any_type();
    let total = from.bits * from.count();
    let scalar =
        g.type_where(|ty| total.is_multiple_of(ty.bits) && total / ty.bits <= 32).unwrap_or(Type::int(total)).scalar();
    let to = Type { lanes: (total > scalar.bits).then_some(total / scalar.bits), ..scalar };
    let x = g.operand(from);
    let x = g.settled(&x);
    if to.bytes() <= MAX_BYTES && to.bits <= 256 {
        let result = g.cast("bitcast", &x, to);
        g.offer(result);
    }
}

fn lanes(g: &mut Generator) {
    let Some(ty) = g.type_where(|ty| ty.lanes.is_some()) else { return };
    let x = g.operand(ty);
    let result = match g.rng.u8(..4) {
        0 => {
            let index = g.index_below(ty.count());
            define!(g, ty.scalar(), "extractelement {x}, {index}")
        }
        1 => {
            let (element, index) = (g.operand(ty.scalar()), g.index_below(ty.count()));
            define!(g, ty, "insertelement {x}, {element}, {index}")
        }
        2 => (0..ty.count()).fold(ty.splat("poison"), |vector, lane| {
            let element = g.operand(ty.scalar());
            define!(g, ty, "insertelement {vector}, {element}, i32 {lane}")
        }),
        _ => {
            let y = g.operand(ty);
            let to = if g.chance(70) { ty } else { ty.vector(g.rng.u32(1..=8)) };
            let mask = to.of(I32).by_lane(|| g.rng.u32(..2 * ty.count()).to_string());
            define!(g, to, "shufflevector {x}, {y}, {mask}")
        }
    };
    g.offer(result);
}

fn reduction(g: &mut Generator) {
    let Some(ty) = g.type_where(|ty| ty.lanes.is_some()) else { return };
    let x = g.operand(ty);
    let (name, args) = match (ty.kind, g.rng.bool()) {
        (Kind::Int, _) => (g.pick(&["add", "mul", "and", "or", "xor", "smin", "smax", "umin", "umax"]), vec![x]),
        (_, true) => (g.pick(&["fadd", "fmul"]), vec![g.operand(ty.scalar()), x]),
        (_, false) => (g.pick(&["fmin", "fmax", "fminimum", "fmaximum"]), vec![g.settled(&x)]),
    };
    let result = g.call(ty.scalar(), &format!("vector.reduce.{name}"), &args.iter().collect::<Vec<_>>());
    g.offer(result);
}

fn aggregate(g: &mut Generator) {
    let (first, second) = (g.any_type(), g.any_type());
    let ty = format!("{{{first}, [2 x {second}]}}");
    let members = [(first, "0"), (second, "1, 0"), (second, "1, 1")];
    let [x, y] = [(); 2].map(|_| {
        (0..3).fold("zeroinitializer".to_string(), |whole, _| {
            let (member, path) = g.pick(&members);
            let member = g.operand(member);
            name!(g, "insertvalue {ty} {whole}, {member}, {path}")
        })
    });
    let (condition, (member, path)) = (g.condition(), g.pick(&members));
    let chosen = name!(g, "select {condition}, {ty} {x}, {ty} {y}");
    let result = define!(g, member, "extractvalue {ty} {chosen}, {path}");
    g.offer(result);
}

fn hardware(g: &mut Generator) {
    let (name, count) = g.pick(&[
        ("ubfe", 3),
        ("sbfe", 3),
        ("alignbyte", 3),
        ("mul.u24", 2),
        ("mul.i24", 2),
        ("mulhi.u24", 2),
        ("mulhi.i24", 2),
        ("sffbh", 1),
    ]);
    let args: [Value; 3] = g.operands(I32);
    let result = g.call(I32, &format!("amdgcn.{name}"), &args.each_ref()[..count]);
    g.offer(result);
}
