//! Statements of control flow. Every loop has a counter, so every kernel ends.

use super::generator::{Generator, Place, Statement, list};
use super::memory::{PRIVATE, Pointer, read_variable, write_variable};
use super::types::{I32, Value};

pub const STATEMENTS: &[Statement] = &[branch, branch, switch, counted_loop, counted_loop, jump, jump, tangle, call];

const MAX_DEPTH: u32 = 5;
/// No statement runs more often in one call of its function.
const MAX_TRIPS: u32 = 30;

impl Generator<'_> {
    /// Runs `write` for code that is nested in the current statement.
    fn nested<T>(&mut self, place: Place, write: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.place, Place { depth: place.depth + 1, ..place });
        let result = write(self);
        self.place = outer;
        result
    }

    /// A few statements, with the reads and writes of variables that carry values in and out.
    fn arm(&mut self) {
        if self.chance(30) {
            self.statement(read_variable);
        }
        let count = self.pick(&[0, 1, 1, 2, 3, 4, 6]);
        self.statements(count);
        if self.chance(50) {
            self.statement(write_variable);
        }
    }

    /// A value for a branch to test, and whether the whole group is sure to agree on it.
    fn selector(&mut self) -> (Value, bool) {
        let is_sure = self.chance(25);
        (if is_sure { self.input(I32, true) } else { self.variable_operand(I32) }, is_sure)
    }

    /// Writes each arm, and the block where they meet with phis of the values that they give.
    fn arms(&mut self, labels: &[String], end: &str, is_uniform: bool) {
        let types: Vec<_> = (0..self.rng.u32(..3)).map(|_| self.any_type()).collect();
        let place = Place { converged: self.place.converged && is_uniform, ..self.place.clone() };
        let mut entries = vec![Vec::new(); types.len()];
        for label in labels {
            self.start_block(label);
            let values: Vec<Value> = self.nested(place.clone(), |g| {
                g.scope(|g| {
                    g.arm();
                    types.iter().map(|&ty| g.operand(ty)).collect()
                })
            });
            entries
                .iter_mut()
                .zip(values)
                .for_each(|(entries, value)| entries.push(format!("[{value:#}, %{}]", self.label)));
            emit!(self, "br label %{end}");
        }
        self.start_block(end);
        for (ty, entries) in types.into_iter().zip(entries) {
            let phi = define!(self, ty, "phi {ty} {}", list(entries));
            self.offer(phi);
        }
    }
}

fn branch(g: &mut Generator) {
    if g.place.depth >= MAX_DEPTH {
        return;
    }
    let (selector, is_uniform) = g.selector();
    let condition = if is_uniform { g.resize(&selector, 1, false) } else { g.condition() };
    let [then, otherwise, end] = ["then", "else", "end"].map(|prefix| g.fresh(prefix));
    if g.rng.bool() {
        emit!(g, "br {condition}, label %{then}, label %{otherwise}");
        return g.arms(&[then, otherwise], &end, is_uniform);
    }
    emit!(g, "br {condition}, label %{then}, label %{end}");
    g.start_block(&then);
    g.nested(Place { converged: g.place.converged && is_uniform, ..g.place.clone() }, |g| g.scope(Generator::arm));
    emit!(g, "br label %{end}");
    g.start_block(&end);
}

fn switch(g: &mut Generator) {
    if g.place.depth >= MAX_DEPTH {
        return;
    }
    let ((selector, is_uniform), bits) = (g.selector(), g.pick(&[3, 8, 32, 32, 64]));
    let selector = g.binary("and", &selector, &I32.number(7));
    let selector = g.resize(&selector, bits, false);
    let labels: Vec<String> = (0..g.rng.u32(2..5)).map(|_| g.fresh("case")).collect();
    let mut numbers: Vec<i128> = (0..8).collect();
    g.rng.shuffle(&mut numbers);
    let targets: Vec<&String> = labels[1..].iter().chain(labels.iter().take(g.rng.usize(..4))).collect();
    let cases: Vec<String> = numbers
        .iter()
        .zip(targets)
        .map(|(&number, label)| format!("{}, label %{label}", selector.ty.number(number)))
        .collect();
    emit!(g, "switch {selector}, label %{} [{}]", labels[0], cases.join(" "));
    let end = g.fresh("end");
    g.arms(&labels, &end, is_uniform);
}

/// The values of its first part stay in scope after it.
fn counted_loop(g: &mut Generator) {
    let most = g.pick(&[2, 4, 4, 5]);
    if g.place.depth >= MAX_DEPTH || g.place.trips * most > MAX_TRIPS {
        return;
    }
    let (selector, mut is_uniform) = g.selector();
    let last = if most == 5 || g.chance(15) {
        is_uniform = true;
        I32.number((most - 1).into())
    } else {
        g.binary("and", &selector, &I32.number((most - 1).into()))
    };
    let [header, body, latch, exit, next] = ["loop", "body", "latch", "exit", "%next"].map(|prefix| g.fresh(prefix));
    let (before, tests_early) = (g.label.clone(), g.rng.bool());
    emit!(g, "br label %{header}");
    g.start_block(&header);
    let count = define!(g, I32, "phi i32 [0, %{before}], [{next}, %{latch}]");
    let is_last = g.compare("eq", &count, &last);
    g.is_uniform = true;
    g.offer(count.clone());

    // A loop either keeps the group together, or may be left by a jump.
    let converged = g.place.converged && is_uniform && g.rng.bool();
    let head = Place { trips: g.place.trips * most, converged, jumps: Vec::new(), ..g.place.clone() };
    g.nested(head.clone(), Generator::arm);
    if tests_early {
        emit!(g, "br {is_last}, label %{exit}, label %{body}");
        g.start_block(&body);
    }
    let jumps = if converged {
        Vec::new()
    } else {
        [&g.place.jumps[..], &[latch.clone(), exit.clone(), exit.clone()]].concat()
    };
    g.nested(Place { jumps, ..head }, |g| g.scope(Generator::arm));
    emit!(g, "br label %{latch}");
    g.start_block(&latch);
    emit!(g, "{next} = add nuw nsw {count}, 1");
    if tests_early {
        emit!(g, "br label %{header}")
    } else {
        emit!(g, "br {is_last}, label %{exit}, label %{header}")
    }
    g.start_block(&exit);
}

/// A conditional `break`, `continue` or `return`.
fn jump(g: &mut Generator) {
    let may_return = !g.is_kernel || !g.profile.has_barriers;
    let returns = may_return && g.chance(if g.place.jumps.is_empty() { 30 } else { 10 });
    if !returns && g.place.jumps.is_empty() {
        return;
    }
    let (condition, leave, stay) = (g.condition(), g.fresh("leave"), g.fresh("stay"));
    emit!(g, "br {condition}, label %{leave}, label %{stay}");
    g.start_block(&leave);
    if g.rng.bool() {
        g.statement(write_variable);
    }
    if returns {
        g.finish();
    } else {
        let target = g.rng.usize(..g.place.jumps.len());
        emit!(g, "br label %{}", g.place.jumps[target]);
    }
    g.start_block(&stay);
}

/// Blocks with random edges, irreducible as often as not. Each edge that goes back uses up fuel.
fn tangle(g: &mut Generator) {
    const FUEL: u32 = 3;
    if g.place.depth >= MAX_DEPTH || g.place.trips * (FUEL + 1) > MAX_TRIPS {
        return;
    }
    let labels: Vec<String> = (0..g.rng.u32(3..8)).map(|_| g.fresh("node")).collect();
    let fuel = format!("ptr addrspace(5) %fuel{}", g.place.depth);
    emit!(g, "store i32 {FUEL}, {fuel}");
    let place = Place { trips: g.place.trips * (FUEL + 1), converged: false, ..g.place.clone() };
    for (index, next) in labels.iter().enumerate() {
        let mut condition = g.nested(place.clone(), |g| {
            g.scope(|g| {
                g.arm();
                g.condition()
            })
        });
        let target = g.rng.usize(..labels.len());
        if target < index {
            let left = define!(g, I32, "load i32, {fuel}");
            let (less, has_fuel) = (g.binary("add", &left, &I32.number(-1)), g.compare("sgt", &left, &I32.number(0)));
            emit!(g, "store {less}, {fuel}");
            condition = g.binary("and", &condition, &has_fuel);
        }
        let forward = if g.chance(75) { next } else { &labels[g.rng.usize(index..labels.len())] };
        emit!(g, "br {condition}, label %{}, label %{forward}", labels[target]);
        g.start_block(next);
    }
}

fn call(g: &mut Generator) {
    if g.callees.is_empty() || g.place.trips > if g.is_kernel { 8 } else { 1 } {
        return;
    }
    let ((result, params), callees) = (g.signature.clone(), g.callees.clone());
    let args: String = params.iter().map(|&ty| g.profile.passed(&g.operand(ty))).collect();
    let args = g.profile.passed_copy("%private") + &args;
    let far = if g.profile.has_flat { g.region(true) } else { Pointer::new(PRIVATE, "%private") };
    let mut callee = g.pick(&callees);
    if g.chance(20) {
        let (condition, other) = (g.condition(), g.pick(&callees));
        callee = name!(g, "select {condition}, ptr {callee}, ptr {other}");
    }
    // Each call has less depth to give to those that it makes, which bounds recursion.
    let (has_depth, depth) = (name!(g, "icmp sgt i32 %depth, 0"), name!(g, "add i32 %depth, -1"));
    let (before, calling, after) = (g.label.clone(), g.fresh("call"), g.fresh("called"));
    emit!(g, "br i1 {has_depth}, label %{calling}, label %{after}");
    g.start_block(&calling);
    let value = name!(g, "call {result} {callee}({}, {far}, i32 {depth}{args})", super::kernel::BUFFERS);
    emit!(g, "br label %{after}");
    g.start_block(&after);
    let value = define!(g, result, "phi {result} [{value}, %{calling}], [zeroinitializer, %{before}]");
    g.is_uniform = false;
    g.offer(value);
}
