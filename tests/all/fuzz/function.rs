//! Writes whole functions: the kernel, the random callees, and the small helpers that single statements need.

use super::generator::{Candidate, Generator, Uniformity};
use super::instructions::list;
use super::pointer::{Dialect, Pointer, Space, byte_array};
use super::profile::FloatMode;
use super::regions::REGION_BYTES;
use super::statements::{MAX_DEPTH, SMALL_ARRAYS};
use super::types::{I1, I32, Type, Value};

/// How deep calls may nest below the kernel.
const CALL_DEPTH: u32 = 2;

/// Text that is left out unless its name is used.
pub struct Definition {
    pub name: String,
    pub text: String,
}

/// Puts before the text those definitions that it needs. A definition may need earlier ones.
pub fn with_needed(definitions: Vec<Definition>, mut text: String) -> String {
    for definition in definitions.into_iter().rev() {
        let is_whole_name = |at: usize| !text[at + definition.name.len()..].starts_with(char::is_alphanumeric);
        if text.match_indices(&definition.name).any(|(at, _)| is_whole_name(at)) {
            text.insert_str(0, &definition.text);
        }
    }
    text
}

/// The part of the callees' signature that is random.
#[derive(Clone)]
pub struct Signature {
    pub result: Type,
    pub params: Vec<Type>,
}

/// A private scalar or array, which carries values around branches and loops.
#[derive(Clone)]
pub struct Variable {
    pub pointer: Pointer,
    pub element: Type,
    pub length: u32,
}

/// Where in the control flow a statement stands.
#[derive(Clone, Default)]
pub struct Nesting {
    pub depth: u32,
    /// How often it may run in one call of its function.
    pub trips: u32,
    /// Every work-item of the group comes here together.
    pub is_converged: bool,
    /// The labels that `break` and `continue` may go to.
    pub jump_targets: Vec<String>,
}

#[derive(Default)]
pub struct FunctionState {
    pub is_kernel: bool,
    /// The instructions so far.
    pub text: String,
    /// The current block's.
    pub label: String,
    /// The latest value is last.
    pub in_scope: Vec<Candidate>,
    pub variables: Vec<Variable>,
    pub nesting: Nesting,
    pub statements_left: u32,
}

impl FunctionState {
    fn new() -> FunctionState {
        let nesting = Nesting { trips: 1, ..Nesting::default() };
        FunctionState { label: "entry".into(), nesting, ..FunctionState::default() }
    }
}

/// A small function that a statement has written for its own use.
pub struct Helper {
    name: String,
    result: Type,
}

impl Helper {
    pub fn call_text(&self, args: &str) -> String {
        format!("call {} {}({args})", self.result, self.name)
    }

    pub fn call(&self, g: &mut Generator, args: &str) -> Value {
        define!(g, self.result, "{}", self.call_text(args))
    }
}

/// What stands around a helper's name and parameters.
#[derive(Default)]
pub struct HelperAttributes<'a> {
    pub result: &'a str,
    pub function: &'a str,
}

impl Generator<'_> {
    /// Adds an internal function. `body` gives its result, and may use nothing but the parameters.
    pub fn helper(&mut self, params: &str, attrs: HelperAttributes, body: impl FnOnce(&mut Self) -> Value) -> Helper {
        let caller = std::mem::replace(&mut self.function, FunctionState::new());
        let result = body(self);
        emit!(self, "ret {result}");
        let body = std::mem::replace(&mut self.function, caller).text;

        let name = self.fresh("@helper");
        let inlining = self.pick(&["", "noinline", "alwaysinline"]);
        let head = format!("{} {} {name}({params}) {inlining} {}", attrs.result, result.ty, attrs.function);
        let text = format!("define internal {head} {{\nentry:\n{body}}}\n");
        self.functions.push(Definition { name: name.clone(), text });
        Helper { name, result: result.ty }
    }

    /// The pointers that every function takes first, in the order of the launch's buffers.
    pub fn buffers(&self) -> [Pointer; 4] {
        [
            self.pointer(Space::Global, "%in"),
            self.pointer(Space::Global, "%out"),
            self.pointer(Space::Global, "%regions"),
            self.pointer(Space::Constant, "%constants"),
        ]
    }

    /// The parameters for the buffers, each with some attributes that hold.
    fn buffer_params(&mut self) -> Vec<String> {
        let noalias_percentage = self.pick(&[0, 0, 50, 100]);
        let mut params = Vec::new();
        for Pointer { ty, name, .. } in self.buffers() {
            // A callee may also reach `%regions` through its caller's pointer.
            let is_only_path = self.function.is_kernel || name != "%regions";
            let is_written = name == "%out" || name == "%regions";
            let noalias = if is_only_path { self.maybe(noalias_percentage, "noalias ") } else { "" };
            let readonly = if is_written { "" } else { self.maybe(30, "readonly ") };
            let align = self.maybe(20, "align 16 ");
            params.push(format!("{ty} {noalias}{readonly}{align}{name}"));
        }
        params
    }

    /// The text of an argument or a parameter.
    pub fn passed(&self, value: &Value) -> String {
        let is_narrow = value.ty.is_int() && !value.ty.is_vector() && value.ty.bits < 32;
        format!("{} {}{value:#}", value.ty, if is_narrow { self.profile.extension } else { "" })
    }

    /// The text of the argument or parameter that copies a private region, if functions have one.
    pub fn passed_copy(&self, name: &str) -> Option<String> {
        if !self.profile.passes_copy {
            return None;
        }
        Some(format!("ptr addrspace(5) byval({}) align 16 {name}", byte_array(REGION_BYTES)))
    }

    /// Puts parameters of these types in scope, and gives their texts.
    fn value_params(&mut self, types: &[Type], uniformity: Uniformity) -> Vec<String> {
        self.result_uniformity = uniformity;
        let mut params = Vec::new();
        for (index, ty) in types.iter().enumerate() {
            let param = ty.named(&format!("%argument{index}"));
            params.push(self.passed(&param));
            self.offer(param);
        }
        params
    }

    fn float_attribute(&mut self) -> &'static str {
        match self.profile.float_mode {
            FloatMode::Unsafe => self.maybe(70, r#""unsafe-fp-math"="true" "#),
            FloatMode::Ieee if !self.function.is_kernel => self.maybe(15, r#""denormal-fp-math"="dynamic" "#),
            _ => "",
        }
    }

    /// Adds a function of random statements, which later ones may call.
    pub fn write_callee(&mut self) {
        self.function = FunctionState::new();
        let name = self.fresh("@function");
        let is_recursive = self.chance(25);
        if is_recursive {
            self.callees.push(name.clone());
        }

        let signature = self.signature.clone();
        let mut params = self.buffer_params();
        params.push(self.callers_region().to_string());
        params.push("i32 %depth".into());
        params.extend(self.passed_copy("%copy"));
        params.extend(self.value_params(&signature.params, Uniformity::Divergent));
        let linkage = self.maybe(70, "internal ");
        let attributes = [self.maybe(70, "noinline "), self.float_attribute()].concat();
        let statement_count = self.rng.u32(1..12);
        let body = self.body(statement_count);
        let text = format!("define {linkage}{} {name}({}) {attributes}{{\n{body}}}\n", signature.result, list(params));

        if !is_recursive {
            self.callees.push(name.clone());
        }
        self.functions.push(Definition { name, text });
    }

    /// The kernel's text. It takes the buffers, and then values of these types.
    pub fn write_kernel(&mut self, types: &[Type]) -> String {
        self.function = FunctionState { is_kernel: true, ..FunctionState::new() };
        self.function.nesting.is_converged = self.profile.has_barriers;

        let convention = if self.profile.dialect == Dialect::Llvm4 { "" } else { "amdgpu_kernel " };
        let mut params = self.buffer_params();
        params.extend(self.value_params(types, Uniformity::Uniform));
        // Many waves leave few registers, so that small kernels spill too.
        let limit = self.pick(&["", r#""amdgpu-flat-work-group-size"="1,128" "#, r#""amdgpu-waves-per-eu"="8" "#]);
        let float_attribute = self.float_attribute();
        let statement_count = self.pick(&[4, 10, 20, 20, 40, 80]);
        let body = self.body(statement_count);
        format!("define {convention}void @fuzz({}) {limit}{float_attribute}{{\n{body}}}\n", list(params))
    }

    fn body(&mut self, statement_count: u32) -> String {
        let mut prologue = Vec::new();
        self.define_ids(&mut prologue);
        self.define_regions(&mut prologue);
        self.define_slots(&mut prologue);
        self.define_variables(&mut prologue);

        self.function.statements_left = statement_count;
        self.scope(|g| {
            if g.chance(8) {
                g.raise_pressure();
            }
            g.statements(statement_count);
        });
        for variable in self.function.variables.clone() {
            self.statement(|g| {
                let value = g.load_variable(variable.element, &variable.pointer);
                g.output(&value);
            });
        }
        self.write_return();
        format!("entry:\n{}", with_needed(prologue, std::mem::take(&mut self.function.text)))
    }

    pub fn write_return(&mut self) {
        if self.function.is_kernel {
            return emit!(self, "ret void");
        }
        let result = self.operand(self.signature.result);
        emit!(self, "ret {result}");
    }

    /// Makes more live values than there are registers, of one bank or of both.
    fn raise_pressure(&mut self) {
        let uniform_percentage = self.pick(&[0, 30, 100]);
        let wanted_dwords = self.pick(&[60, 130, 300]);
        let mut dwords = 0;
        while dwords < wanted_dwords {
            let ty = self.any_type();
            let uniformity = self.uniformity(uniform_percentage);
            self.statement(|g| {
                let value = g.input(ty, uniformity);
                g.offer(value);
            });
            dwords += ty.bytes().div_ceil(4);
        }
    }
}

/// The prologue, which defines the fixed names that statements use.
impl Generator<'_> {
    /// Takes the instructions so far as the definition of a name.
    fn take_definition(&mut self, name: &str) -> Definition {
        Definition { name: name.into(), text: std::mem::take(&mut self.function.text) }
    }

    fn define_ids(&mut self, prologue: &mut Vec<Definition>) {
        let mut define = |name: &str, instruction: &str| {
            prologue.push(Definition { name: name.into(), text: format!("  {name} = {instruction}\n") });
        };
        if self.profile.dialect == Dialect::Llvm4 {
            define("%item", "call i32 @llvm.r600.read.tidig.x()");
            define("%group", "call i32 @llvm.r600.read.tgid.x()");
        } else {
            let range = if self.chance(30) { format!("range(i32 0, {}) ", self.profile.group_size) } else { "".into() };
            define("%item", &format!("call {range}i32 @llvm.amdgcn.workitem.id.x()"));
            define("%group", "call i32 @llvm.amdgcn.workgroup.id.x()");
        }
        define("%first", &format!("mul i32 %group, {}", self.profile.group_size));
        define("%id", "add i32 %first, %item");
        if self.function.is_kernel {
            define("%depth", &format!("add i32 {CALL_DEPTH}, 0"));
        }
    }

    /// The regions in LDS and on the stack start as copies of the global one.
    fn define_regions(&mut self, prologue: &mut Vec<Definition>) {
        let region = byte_array(REGION_BYTES);
        let length = I32.number(REGION_BYTES);

        let global = self.pointer(Space::Global, "%global").aligned(16);
        self.define_element(&global.pointer, &self.pointer(Space::Global, "%regions"), &region, &I32.named("%id"));
        prologue.push(self.take_definition("%global"));

        let local = self.pointer(Space::Local, "%local").aligned(16);
        let all_local = self.global_array(Space::Local, "@regions", REGION_BYTES * self.profile.group_size);
        self.define_element(&local.pointer, &all_local, &region, &I32.named("%item"));
        self.copy_bytes("memcpy", &local, &global, &length);
        prologue.push(self.take_definition("%local"));

        let private = self.alloca("%private", &region, Some(16)).aligned(16);
        self.copy_bytes("memcpy", &private, &global, &length);
        prologue.push(self.take_definition("%private"));

        let flat = self.cast_to_flat(&global.pointer);
        prologue.push(self.take_definition(&flat.name));

        for start in [flat, global.pointer, local.pointer, private.pointer] {
            self.define_cursor(&start, prologue);
        }
    }

    /// The private variable that holds a pointer into a region of this address space.
    pub fn cursor(&self, space: Space) -> Pointer {
        self.pointer(Space::Private, &format!("%cursor{}", self.profile.dialect.number(space)))
    }

    fn define_cursor(&mut self, start: &Pointer, prologue: &mut Vec<Definition>) {
        let name = self.cursor(start.space).name;
        let cursor = self.alloca(&name, &start.ty, None);
        let slot = self.typed(&cursor, &start.ty);
        emit!(self, "store {start}, {slot}");
        prologue.push(self.take_definition(&name));
    }

    /// The allocas that start with no value.
    fn define_slots(&mut self, prologue: &mut Vec<Definition>) {
        let mut define = |name: &str, ty: &str| {
            self.alloca(name, ty, None);
            prologue.push(self.take_definition(name));
        };
        for array in 0..SMALL_ARRAYS {
            for bits in [8, 16, 32] {
                define(&format!("%small{array}i{bits}"), &format!("[2 x i{bits}]"));
            }
        }
        for depth in 0..MAX_DEPTH {
            define(&format!("%fuel{depth}"), "i32");
        }
        define("%unwritten", "i32");
        define("%opaque", "i32");
        define("%sums", "[40 x i32]");
    }

    fn define_variables(&mut self, prologue: &mut Vec<Definition>) {
        for number in 0..self.rng.u32(1..6) {
            let element = if self.chance(20) { I1 } else { self.any_type() };
            let length = self.pick(&[1, 1, 1, 1, 1, 2, 4, 7]);
            let ty = if length == 1 { element.to_string() } else { format!("[{length} x {element}]") };
            let elements = list(std::iter::repeat_with(|| self.constant(element)).take(length as usize));
            let initial = if length == 1 { elements } else { format!("{ty} [{elements}]") };

            let pointer = self.alloca(&format!("%variable{number}"), &ty, None);
            let whole = self.typed(&pointer, &ty);
            emit!(self, "store {initial}, {whole}");
            prologue.push(self.take_definition(&pointer.name));
            self.function.variables.push(Variable { pointer, element, length });
        }
    }
}
