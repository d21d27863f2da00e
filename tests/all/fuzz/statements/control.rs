//! Branches, loops and calls. Every cycle has a counter, so every kernel ends.

use super::Statement;
use super::memory::{read_variable, write_variable};
use crate::fuzz::function::Nesting;
use crate::fuzz::generator::{Generator, Uniformity};
use crate::fuzz::instructions::list;
use crate::fuzz::pointer::{Dialect, Space};
use crate::fuzz::types::{I1, I32, Sign, Type, Value};

pub const STATEMENTS: &[Statement] =
    &[branch, branch, switch, counted_loop, counted_loop, jump, jump, random_graph, call];

pub const MAX_DEPTH: u32 = 5;
/// No statement runs more often in one call of its function.
const MAX_TRIPS: u32 = 30;

impl Nesting {
    /// Whether a statement here may hold others, which run so many times.
    pub fn has_room_for(&self, trips: u32) -> bool {
        self.depth < MAX_DEPTH && self.trips * trips <= MAX_TRIPS
    }

    /// The nesting inside a branch on a value.
    fn under_branch(&self, uniformity: Uniformity) -> Nesting {
        let is_converged = self.is_converged && uniformity == Uniformity::Uniform;
        Nesting { depth: self.depth + 1, is_converged, ..self.clone() }
    }
}

fn nested<T>(g: &mut Generator, nesting: &Nesting, write: impl FnOnce(&mut Generator) -> T) -> T {
    let outer = std::mem::replace(&mut g.function.nesting, nesting.clone());
    let result = write(g);
    g.function.nesting = outer;
    result
}

/// A few statements, with the reads and writes of variables that carry values in and out.
pub fn arm(g: &mut Generator) {
    if g.chance(30) {
        g.statement(read_variable);
    }
    let count = g.pick(&[0, 1, 1, 2, 3, 4, 6]);
    g.statements(count);
    if g.chance(50) {
        g.statement(write_variable);
    }
}

/// Writes `if (condition) { body }`, where the body is a scope.
pub fn if_then(g: &mut Generator, condition: &Value, uniformity: Uniformity, body: impl FnOnce(&mut Generator)) {
    let then = g.fresh("then");
    let end = g.fresh("end");
    emit!(g, "br {condition}, label %{then}, label %{end}");
    g.start_block(&then);
    let nesting = g.function.nesting.under_branch(uniformity);
    nested(g, &nesting, |g| g.scope(|g| body(g)));
    g.fall_into(&end);
}

/// An i32 for a branch to test. If it is to be uniform, it surely is.
fn selector(g: &mut Generator, uniformity: Uniformity) -> Value {
    match uniformity {
        Uniformity::Uniform => g.input(I32, uniformity),
        Uniformity::Divergent => g.variable_operand(I32),
    }
}

struct Phi {
    ty: Type,
    entries: Vec<String>,
}

/// Writes an arm at each label, and the block where they meet, with phis of the values that they give.
fn arms_and_join(g: &mut Generator, labels: &[String], uniformity: Uniformity) {
    let end = g.fresh("end");
    let nesting = g.function.nesting.under_branch(uniformity);
    let mut phis = Vec::new();
    for _ in 0..g.rng.u32(..3) {
        phis.push(Phi { ty: g.any_type(), entries: Vec::new() });
    }

    for label in labels {
        g.start_block(label);
        let mut values = Vec::new();
        nested(g, &nesting, |g| {
            g.scope(|g| {
                arm(g);
                for phi in &phis {
                    values.push(g.operand(phi.ty));
                }
            })
        });
        for (phi, value) in phis.iter_mut().zip(values) {
            phi.entries.push(format!("[{value:#}, %{}]", g.function.label));
        }
        emit!(g, "br label %{end}");
    }

    g.start_block(&end);
    for Phi { ty, entries } in phis {
        let phi = define!(g, ty, "phi {ty} {}", list(entries));
        g.offer(phi);
    }
}

fn branch(g: &mut Generator) {
    if !g.function.nesting.has_room_for(1) {
        return;
    }
    let uniformity = g.uniformity(25);
    let condition = match uniformity {
        Uniformity::Uniform => g.input(I1, uniformity),
        Uniformity::Divergent => g.condition(),
    };
    if g.chance(50) {
        return if_then(g, &condition, uniformity, arm);
    }
    let then = g.fresh("then");
    let otherwise = g.fresh("else");
    emit!(g, "br {condition}, label %{then}, label %{otherwise}");
    arms_and_join(g, &[then, otherwise], uniformity);
}

fn switch(g: &mut Generator) {
    const VALUES: u32 = 8;
    if !g.function.nesting.has_room_for(1) {
        return;
    }
    let uniformity = g.uniformity(25);
    let any = selector(g, uniformity);
    let small = g.binary_with("and", &any, VALUES - 1);
    let bits = g.pick(&[3, 8, 32, 32, 64]);
    let selector = g.resize(&small, bits, Sign::Unsigned);

    // The first label is the default. Each other has a case, and some labels have one more.
    let arm_count = g.rng.usize(2..5);
    let labels: Vec<String> = std::iter::repeat_with(|| g.fresh("case")).take(arm_count).collect();
    let targets = labels[1..].iter().chain(labels.iter().take(g.rng.usize(..4)));
    let mut numbers: Vec<u32> = (0..VALUES).collect();
    g.rng.shuffle(&mut numbers);
    let case = |(label, number): (&String, u32)| format!("{}, label %{label}", selector.ty.number(number));
    let cases: Vec<String> = targets.zip(numbers).map(case).collect();
    emit!(g, "switch {selector}, label %{} [{}]", labels[0], cases.join(" "));
    arms_and_join(g, &labels, uniformity);
}

/// A loop of two parts, whose test comes between them or after both. The first part's values stay in scope after it.
fn counted_loop(g: &mut Generator) {
    let max_trips = g.pick(&[2, 4, 4, 5]);
    if !g.function.nesting.has_room_for(max_trips) {
        return;
    }
    let is_constant = !max_trips.is_power_of_two() || g.chance(15);
    let uniformity = g.uniformity(if is_constant { 100 } else { 25 });
    let last = if is_constant {
        I32.number(max_trips - 1)
    } else {
        let any = selector(g, uniformity);
        g.binary_with("and", &any, max_trips - 1)
    };

    // A loop either keeps the group together, or may be left by a jump from its second part.
    let mut nesting = g.function.nesting.under_branch(uniformity);
    nesting.trips *= max_trips;
    nesting.is_converged &= g.chance(50);
    let outer_targets = std::mem::take(&mut nesting.jump_targets);

    let before = g.function.label.clone();
    let header = g.fresh("loop");
    let latch = g.fresh("latch");
    let exit = g.fresh("exit");
    let next = g.fresh("%next");
    g.fall_into(&header);
    let count = define!(g, I32, "phi i32 [0, %{before}], [{next}, %{latch}]");
    let is_last = g.compare("eq", &count, &last);
    g.result_uniformity = Uniformity::Uniform;
    g.offer(count.clone());
    nested(g, &nesting, arm);

    let tests_between = g.chance(50);
    if tests_between {
        let body = g.fresh("body");
        emit!(g, "br {is_last}, label %{exit}, label %{body}");
        g.start_block(&body);
    }
    if !nesting.is_converged {
        nesting.jump_targets = [outer_targets, vec![latch.clone(), exit.clone(), exit.clone()]].concat();
    }
    nested(g, &nesting, |g| g.scope(|g| arm(g)));

    g.fall_into(&latch);
    emit!(g, "{next} = add nuw nsw {count}, 1");
    if tests_between {
        emit!(g, "br label %{header}");
    } else {
        emit!(g, "br {is_last}, label %{exit}, label %{header}");
    }
    g.start_block(&exit);
}

/// A conditional `break`, `continue` or `return`.
fn jump(g: &mut Generator) {
    let targets = g.function.nesting.jump_targets.clone();
    let may_return = !g.function.is_kernel || !g.profile.has_barriers;
    let returns = may_return && g.chance(if targets.is_empty() { 30 } else { 10 });
    if !returns && targets.is_empty() {
        return;
    }
    let condition = g.condition();
    let leave = g.fresh("leave");
    let stay = g.fresh("stay");
    emit!(g, "br {condition}, label %{leave}, label %{stay}");

    g.start_block(&leave);
    if g.chance(50) {
        g.statement(write_variable);
    }
    if returns {
        g.write_return();
    } else {
        let target = g.pick(&targets);
        emit!(g, "br label %{target}");
    }
    g.start_block(&stay);
}

/// Blocks with random edges, irreducible as often as not. Each block that may branch back uses up a unit of fuel.
fn random_graph(g: &mut Generator) {
    const FUEL: u32 = 3;
    if !g.function.nesting.has_room_for(FUEL + 1) {
        return;
    }
    let block_count = g.rng.usize(3..8);
    let labels: Vec<String> = std::iter::repeat_with(|| g.fresh("node")).take(block_count).collect();
    let fuel = g.pointer(Space::Private, &format!("%fuel{}", g.function.nesting.depth));
    g.store_variable(&I32.number(FUEL), &fuel);
    let mut nesting = g.function.nesting.under_branch(Uniformity::Divergent);
    nesting.trips *= FUEL + 1;

    for (index, next) in labels.iter().enumerate() {
        let mut condition = nested(g, &nesting, |g| {
            g.scope(|g| {
                arm(g);
                g.condition()
            })
        });
        let target = g.rng.usize(..block_count);
        if target < index {
            let left = g.load_variable(I32, &fuel);
            let less = g.binary_with("add", &left, -1);
            g.store_variable(&less, &fuel);
            let has_fuel = g.compare_with("sgt", &left, 0);
            condition = g.binary("and", &condition, &has_fuel);
        }
        let forward = if g.chance(75) { index } else { g.rng.usize(index..block_count) };
        emit!(g, "br {condition}, label %{}, label %{}", labels[target], labels[forward]);
        g.start_block(next);
    }
}

fn call(g: &mut Generator) {
    let max_trips = if g.function.is_kernel { 8 } else { 1 };
    if g.callees.is_empty() || g.function.nesting.trips > max_trips {
        return;
    }
    let signature = g.signature.clone();
    let region = if g.profile.has_flat() { g.flat_region() } else { g.pointer(Space::Private, "%private") };
    // Each call has less depth to give to those that it makes, which bounds recursion.
    let has_depth = g.compare_with("sgt", &I32.named("%depth"), 0);
    let depth = g.binary_with("add", &I32.named("%depth"), -1);

    let mut args = vec![list(g.buffers()), region.to_string(), depth.to_string()];
    args.extend(g.passed_copy("%private"));
    for &ty in &signature.params {
        let value = g.operand(ty);
        args.push(g.passed(&value));
    }
    let callee = callee(g);
    let ty = signature.result;
    let write_call = |g: &mut Generator| define!(g, ty, "call {ty} {callee}({})", list(args));
    let result = g.if_else(&has_depth, write_call, &ty.named("zeroinitializer"));
    g.result_uniformity = Uniformity::Divergent;
    g.offer(result);
}

/// The name of a function, or of a choice between two.
fn callee(g: &mut Generator) -> String {
    let callees = g.callees.clone();
    let first = g.pick(&callees);
    if g.profile.dialect != Dialect::Current || g.chance(80) {
        return first;
    }
    let second = g.pick(&callees);
    let condition = g.condition();
    name!(g, "select {condition}, ptr {first}, ptr {second}")
}
