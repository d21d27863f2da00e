//! Makes a module and its launch from a seed.

use super::generator::{Cuts, Generator, Place, Profile, Statement, list};
use super::memory::{PAGE_BYTES, REGION_BYTES, SMALL_ARRAYS};
use super::types::{I1, I32, MAX_BYTES, Type, Value, pick};
use super::{arithmetic, flow, memory};
use fastrand::Rng;

/// The parameters that every function starts with.
pub const BUFFERS: &str =
    "ptr addrspace(1) %in, ptr addrspace(1) %out, ptr addrspace(1) %regions, ptr addrspace(4) %constants";

pub struct Kernel {
    pub source: String,
    pub flags: String,
    pub group_size: u32,
    pub groups: u32,
    pub buffers: [Vec<u8>; 4],
    pub values: Vec<Vec<u8>>,
    pub statement_count: usize,
}

fn random_profile(rng: &mut Rng, processor: &str) -> Profile {
    let (mut types, flushes) = (vec![I32], rng.u8(..8) == 0);
    let (lanes, vector_chance) = (pick(rng, &[2, 2, 2, 3, 4, 4, 1, 5, 8, 16]), pick(rng, &[0, 0, 2, 3]));
    for _ in 0..rng.u32(1..5) {
        let scalar = Type::random_scalar(rng);
        let scalar = if flushes { Type::int(scalar.bits) } else { scalar };
        types.push(scalar);
        types.extend((rng.u8(..4) < vector_chance).then(|| scalar.vector(lanes)));
    }
    let mut statements: Vec<Statement> = vec![arithmetic::STATEMENTS[0]];
    for (family, weights) in
        [(arithmetic::STATEMENTS, [0, 0, 1, 4]), (memory::STATEMENTS, [0, 0, 1, 3]), (flow::STATEMENTS, [0, 1, 2, 3])]
    {
        let scale = pick(rng, &[0, 1, 1, 1, 1, 3]);
        family.iter().for_each(|&kind| statements.extend(std::iter::repeat_n(kind, scale * pick(rng, &weights))));
    }
    Profile {
        types,
        statements,
        uniformity: pick(rng, &[0, 20, 50, 90]),
        has_flat: processor != "tahiti",
        has_permutes: !["tahiti", "hawaii"].contains(&processor),
        flushes,
        extension: pick(rng, &["", "zeroext ", "signext "]),
        passes_copy: rng.u8(..4) == 0,
        has_barriers: rng.bool(),
        group_size: pick(rng, &[5, 5, 12, 12, 36, 64, 70]),
        groups: rng.u32(1..=2),
    }
}

pub fn generate(seed: u64, cuts: &Cuts) -> Kernel {
    let mut rng = Rng::with_seed(seed);
    let family: &[&str] =
        [&["tahiti"][..], &["hawaii"], &["fiji", "fiji", "tonga", "carrizo"], &["gfx900", "gfx900", "gfx906"]]
            [seed as usize % 4];
    let processor = pick(&mut rng, family);
    let profile = random_profile(&mut rng, processor);
    let Profile { group_size, groups, .. } = profile;
    let mut page = |ty: Type| {
        std::iter::repeat_with(|| ty.random_bytes(&mut rng)).flatten().take(PAGE_BYTES as usize).collect::<Vec<u8>>()
    };
    let input: Vec<u8> = profile.types.iter().flat_map(|&ty| page(ty)).collect();
    let regions: Vec<u8> =
        input.iter().rev().cycle().take((REGION_BYTES * group_size * groups) as usize).copied().collect();

    let mut g = Generator::new(rng.fork(), &profile, cuts);
    let mut functions = Vec::new();
    g.signature = (g.any_type(), (0..g.pick(&[0, 1, 2, 4, 30])).map(|_| g.any_type()).collect());
    for index in 0..g.pick(&[0, 1, 1, 2]) {
        let name = format!("@function{index}");
        let is_recursive = g.chance(25);
        g.callees.extend(is_recursive.then(|| name.clone()));
        functions.push((name.clone(), g.callee(&name)));
        g.callees.extend((!is_recursive).then_some(name));
    }
    let params: Vec<Type> = (0..g.rng.u32(..5)).map(|_| g.any_type().in_memory()).collect();
    let kernel = g.kernel(&params);

    let table: String = input[..REGION_BYTES as usize].iter().map(|byte| format!("\\{byte:02X}")).collect();
    let lds = |name: &str, bytes| {
        (name.to_string(), format!("{name} = internal addrspace(3) global [{bytes} x i8] poison, align 16\n"))
    };
    let globals = [
        (
            "@table".into(),
            format!("@table = internal addrspace(4) constant [{REGION_BYTES} x i8] c\"{table}\", align 16\n"),
        ),
        lds("@regions", REGION_BYTES * group_size),
        lds("@shared", MAX_BYTES * group_size),
    ];
    let arrays = (0..SMALL_ARRAYS).map(|array| lds(&format!("@array{array}"), 4 * group_size));
    let source = with_needed(globals.into_iter().chain(arrays).chain(functions).collect(), kernel);
    let (level, denormals) =
        (if rng.u8(..8) == 0 { 0 } else { 2 }, if profile.flushes { "-denormal-fp-math=preserve-sign " } else { "" });
    let features = if rng.u8(..4) == 0 { "-mattr=-flat-for-global,-unaligned-access-mode,-xnack " } else { "" };
    Kernel {
        source: format!("target triple = \"amdgcn-amd-amdhsa\"\n{source}"),
        flags: format!("-mcpu={processor} -O{level} {denormals}{features}-exact-f16 -verify-machineinstrs"),
        group_size,
        groups,
        buffers: [input.clone(), vec![0; g.output_bytes.max(1) as usize], regions, input],
        values: params.iter().map(|ty| ty.random_argument(&mut rng)).collect(),
        statement_count: g.statement_count,
    }
}

/// Puts those definitions before the text whose names it needs. A definition may need earlier ones.
fn with_needed(definitions: Vec<(String, String)>, text: String) -> String {
    definitions.into_iter().rev().fold(text, |text, (name, definition)| {
        let is_whole = |(at, _): (usize, &str)| !text[at + name.len()..].starts_with(char::is_alphanumeric);
        if text.match_indices(&name).any(is_whole) { definition + &text } else { text }
    })
}

impl Generator<'_> {
    fn params(&mut self, types: &[Type]) -> String {
        self.pool.clear();
        self.is_uniform = self.is_kernel;
        let params = types.iter().enumerate().map(|(index, &ty)| Value { ty, name: format!("%argument{index}") });
        let profile = self.profile;
        params.inspect(|param| self.offer(param.clone())).map(|param| profile.passed(&param)).collect()
    }

    fn callee(&mut self, name: &str) -> String {
        let (result, types) = self.signature.clone();
        let (params, budget) = (self.profile.passed_copy("%copy") + &self.params(&types), self.rng.u32(1..12));
        let far = if self.profile.has_flat { "ptr" } else { "ptr addrspace(5)" };
        let (linkage, attribute) = (self.maybe(70, "internal "), self.maybe(70, "noinline "));
        format!(
            "define {linkage}{result} {name}({BUFFERS}, {far} %far, i32 %depth{params}) {attribute}{{\n{}}}\n",
            self.body(budget)
        )
    }

    fn kernel(&mut self, types: &[Type]) -> String {
        self.is_kernel = true;
        let (params, budget) = (self.params(types), self.pick(&[4, 10, 20, 20, 40, 80]));
        let buffers = if self.rng.bool() { BUFFERS.replace(" %", " noalias %") } else { BUFFERS.into() };
        // Many waves leave few registers, so that small kernels spill too.
        let limit = self.pick(&["", "\"amdgpu-flat-work-group-size\"=\"1,128\" ", "\"amdgpu-waves-per-eu\"=\"8\" "]);
        format!("define amdgpu_kernel void @fuzz({buffers}{params}) {limit}{{\n{}}}\n", self.body(budget))
    }

    fn body(&mut self, budget: u32) -> String {
        let converged = self.is_kernel && self.profile.has_barriers;
        (self.budget, self.label) = (budget, "entry".into());
        self.place = Place { depth: 0, trips: 1, converged, jumps: Vec::new() };
        self.variables = (0..self.rng.u32(1..6))
            .map(|_| (if self.chance(20) { I1 } else { self.any_type() }, self.pick(&[1, 1, 1, 1, 1, 2, 4, 7])))
            .collect();
        let prologue = self.prologue();
        self.scope(|g| {
            if g.chance(8) {
                g.pressure();
            }
            g.statements(budget);
        });
        for (number, (ty, _)) in self.variables.clone().into_iter().enumerate() {
            self.statement(|g| {
                let value = define!(g, ty, "load {ty}, ptr addrspace(5) %variable{number}");
                g.output(&value);
            });
        }
        self.finish();
        format!("entry:\n{}", with_needed(prologue, std::mem::take(&mut self.text)))
    }

    /// Returns from the function.
    pub fn finish(&mut self) {
        if self.is_kernel {
            return emit!(self, "ret void");
        }
        let result = self.operand(self.signature.0);
        emit!(self, "ret {result}");
    }

    /// More live values than there are registers, of one kind or of both.
    fn pressure(&mut self) {
        let (uniform_chance, mut dwords) = (self.pick(&[0, 30, 100]), self.pick(&[60, 130, 300]));
        while dwords > 0 {
            let (ty, uniform) = (self.any_type(), self.chance(uniform_chance));
            self.statement(|g| {
                let value = g.input(ty, uniform);
                g.offer(value);
            });
            dwords -= ty.bytes().div_ceil(4) as i32;
        }
    }

    /// The names that statements may use, each with the instructions that define it.
    fn prologue(&mut self) -> Vec<(String, String)> {
        let copy = |to: &str| {
            format!("\n  call void @llvm.memcpy({to}, ptr addrspace(1) align 16 %global, i32 {REGION_BYTES}, i1 false)")
        };
        let region = format!("[{REGION_BYTES} x i8]");
        let mut definitions: Vec<(String, String)> = [
            ("%item", "call i32 @llvm.amdgcn.workitem.id.x()".into()),
            ("%group", "call i32 @llvm.amdgcn.workgroup.id.x()".into()),
            ("%first", format!("mul i32 %group, {}", self.profile.group_size)),
            ("%id", "add i32 %first, %item".into()),
            ("%global", format!("getelementptr inbounds {region}, ptr addrspace(1) %regions, i32 %id")),
            (
                "%local",
                format!("getelementptr inbounds {region}, ptr addrspace(3) @regions, i32 %item")
                    + &copy("ptr addrspace(3) align 16 %local"),
            ),
            (
                "%private",
                format!("alloca {region}, align 16, addrspace(5)") + &copy("ptr addrspace(5) align 16 %private"),
            ),
        ]
        .map(|(name, definition)| (name.into(), definition))
        .into();
        definitions.extend(self.is_kernel.then(|| ("%depth".into(), "add i32 2, 0".into())));
        definitions.push(("%flat".into(), "addrspacecast ptr addrspace(1) %global to ptr".into()));
        for (space, start) in [(0, "%flat"), (1, "%global"), (5, "%private"), (3, "%local")] {
            let (ty, name) = (format!("ptr addrspace({space})"), format!("%cursor{space}"));
            definitions.push((
                name.clone(),
                format!("alloca {ty}, addrspace(5)\n  store {ty} {start}, ptr addrspace(5) {name}"),
            ));
        }
        for (array, bytes) in (0..SMALL_ARRAYS).flat_map(|array| [1, 2, 4].map(|bytes| (array, bytes))) {
            definitions.push((format!("%small{array}x{bytes}"), format!("alloca [2 x i{}], addrspace(5)", 8 * bytes)));
        }
        definitions.extend((0..8).map(|depth| (format!("%fuel{depth}"), "alloca i32, addrspace(5)".into())));
        for (number, &(ty, length)) in self.variables.iter().enumerate() {
            let elements = list((0..length).map(|_| ty.constant(&mut self.rng)));
            let (whole, start) = if length == 1 {
                (ty.to_string(), elements)
            } else {
                (format!("[{length} x {ty}]"), format!("[{length} x {ty}] [{elements}]"))
            };
            let name = format!("%variable{number}");
            definitions.push((
                name.clone(),
                format!("alloca {whole}, addrspace(5)\n  store {start}, ptr addrspace(5) {name}"),
            ));
        }
        definitions.into_iter().map(|(name, definition)| (name.clone(), format!("  {name} = {definition}\n"))).collect()
    }
}
