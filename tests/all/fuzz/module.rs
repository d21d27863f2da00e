//! Makes a module, its flags and its launch from a seed.

use super::TestCase;
use super::constants::chance;
use super::function::{Definition, Signature, with_needed};
use super::generator::{Cuts, Generator};
use super::pointer::{Space, byte_array};
use super::profile::{FloatMode, Profile};
use super::regions::REGION_BYTES;
use super::statements::SMALL_ARRAYS;
use super::types::{MAX_BYTES, Type};
use fastrand::Rng;

pub fn generate(seed: u64, cuts: &Cuts) -> TestCase {
    let mut rng = Rng::with_seed(seed);
    let profile = Profile::random(seed, &mut rng);
    let mut g = Generator::new(rng.fork(), &profile, cuts);

    let param_count = g.pick(&[0, 1, 2, 4, 30]);
    g.signature = Signature { result: g.any_type(), params: random_types(&mut g, param_count) };
    for _ in 0..g.pick(&[0, 1, 1, 2]) {
        g.write_callee();
    }
    let param_count = g.rng.usize(..5);
    let params: Vec<Type> = random_types(&mut g, param_count).into_iter().map(Type::in_memory).collect();
    let kernel = g.write_kernel(&params);

    let mut definitions = globals(&profile);
    definitions.append(&mut g.functions);
    let mut values = Vec::new();
    for ty in params {
        values.push(ty.random_argument(&mut rng));
    }
    let output = vec![0; g.output_bytes.max(1) as usize];
    let regions = profile.input.iter().rev().cycle().take((REGION_BYTES * profile.work_items()) as usize);
    TestCase {
        source: format!("target triple = \"amdgcn-amd-amdhsa\"\n{}", with_needed(definitions, kernel)),
        flags: random_flags(&mut rng, &profile),
        group_size: profile.group_size,
        groups: profile.groups,
        buffers: vec![profile.input.clone(), output, regions.copied().collect(), profile.input.clone()],
        values,
        statement_count: g.statement_count,
    }
}

fn random_types(g: &mut Generator, count: usize) -> Vec<Type> {
    std::iter::repeat_with(|| g.any_type()).take(count).collect()
}

fn globals(profile: &Profile) -> Vec<Definition> {
    let global = |name: &str, space: Space, contents: String| {
        let space = profile.dialect.number(space);
        Definition { name: name.into(), text: format!("{name} = internal addrspace({space}) {contents}, align 16\n") }
    };
    let lds = |name: &str, bytes_per_item: u32| {
        global(name, Space::Local, format!("global {} poison", byte_array(bytes_per_item * profile.group_size)))
    };
    let table: String = profile.input[..REGION_BYTES as usize].iter().map(|byte| format!("\\{byte:02X}")).collect();

    let mut globals = vec![
        global("@table", Space::Constant, format!("constant {} c\"{table}\"", byte_array(REGION_BYTES))),
        lds("@regions", REGION_BYTES),
        lds("@shared", MAX_BYTES),
    ];
    globals.extend((0..SMALL_ARRAYS).map(|array| lds(&format!("@array{array}"), 4)));
    globals
}

fn random_flags(rng: &mut Rng, profile: &Profile) -> Vec<String> {
    let mut flags = vec![format!("-mcpu={}", profile.processor), "-exact-f16".into(), "-verify-machineinstrs".into()];
    flags.push(if chance(rng, 12) { "-O0" } else { "-O2" }.into());
    if profile.float_mode == FloatMode::Flushed {
        flags.push("-denormal-fp-math=preserve-sign".into());
    }
    if chance(rng, 25) {
        flags.push("-mattr=-flat-for-global,-unaligned-access-mode,-xnack".into());
    }
    if profile.is_rdna() {
        let mode = if chance(rng, 30) { '+' } else { '-' };
        flags.push(format!("-mattr=+wavefrontsize{},{mode}cumode", profile.wave_lanes));
    }
    flags
}
