//! Exhaustive checks, on the emulator, of the divisions whose exactness rests on an error bound. `make prove` runs them
//! whole; the ordinary tests take a sample.

use gcnc::{Approx, Argument, Launch, Options, Program};
use half::f16;
use half::slice::HalfFloatSliceExt;
use std::sync::Mutex;

/// With and without `v_mad_f32`, and in both wave sizes.
const TARGETS: [&[&str]; 4] =
    [&["-mcpu=fiji"], &["-mcpu=gfx942"], &["-mcpu=gfx1100"], &["-mcpu=gfx1201", "-mattr=+wavefrontsize64"]];

fn program(body: &str, flags: &[&str]) -> Program {
    let source = format!(
        "define amdgpu_kernel void @prove(ptr addrspace(1) noalias %out, ptr addrspace(1) noalias %in) {{
          %item = call i32 @llvm.amdgcn.workitem.id.x()
          %group = call i32 @llvm.amdgcn.workgroup.id.x()
          %first = shl i32 %group, 6
          %id = add i32 %first, %item
          {body}
          ret void
        }}"
    );
    let options = Options::parse(["-mtriple=amdgcn-amd-amdhsa", "-filetype=hsaco"].iter().chain(flags));
    Program::load(gcnc::compile(&source, &options.unwrap()).unwrap().bytes()).unwrap()
}

/// The output of a launch of whole waves.
fn run(program: &Program, items: usize, output_bytes: usize, input: Vec<u8>, approx: Approx) -> Vec<u8> {
    let mut launch = Launch::new(items as u32, 64, [Argument::Buffer(vec![0; output_bytes]), Argument::Buffer(input)]);
    launch.approx = approx;
    program.run(&launch).unwrap().buffers.swap_remove(0).unwrap()
}

/// Does the jobs on all processors.
fn in_parallel<J, T: Send>(jobs: impl Iterator<Item = J> + Send, work: impl Fn(J) -> T + Sync) -> Vec<T> {
    let jobs = Mutex::new(jobs);
    let worker = || std::iter::from_fn(|| jobs.lock().unwrap().next()).map(&work).collect::<Vec<T>>();
    std::thread::scope(|scope| {
        let count = std::thread::available_parallelism().map_or(1, usize::from);
        let threads: Vec<_> = (0..count).map(|_| scope.spawn(worker)).collect();
        threads.into_iter().flat_map(|thread| thread.join().unwrap()).collect()
    })
}

const HALVES: usize = 1 << 16;
/// A work-item divides this many numerators by this many divisors, so that it shares most of the work.
const TILE: usize = 8;

/// Divides every half by each run of [`TILE`] divisors that starts at one of `starts`. Returns the pairs whose quotient
/// is not the nearest, after checking that it is the next.
fn misrounded_halves(flags: &[&str], starts: impl Iterator<Item = usize> + Send) -> Vec<[f16; 2]> {
    let tile = format!("<{TILE} x half>");
    let row = |row: usize| {
        format!(
            "%d{row} = shufflevector {tile} %divisors, {tile} poison, <{TILE} x i32> splat (i32 {row})
            %q{row} = fdiv {tile} %numerators, %d{row}
            %p{row} = getelementptr [{HALVES} x half], ptr addrspace(1) %column, i32 {row}
            store {tile} %q{row}, ptr addrspace(1) %p{row}\n"
        )
    };
    let body = format!(
        "%at = getelementptr [1 x {tile}], ptr addrspace(1) %in, i32 1, i32 %id
        %numerators = load {tile}, ptr addrspace(1) %at
        %divisors = load {tile}, ptr addrspace(1) %in
        %column = getelementptr {tile}, ptr addrspace(1) %out, i32 %id
        {}",
        (0..TILE).map(row).collect::<String>()
    );
    let program = program(&body, flags);
    let all: Vec<f16> = (0..=u16::MAX).map(f16::from_bits).collect();
    let floats = all.to_f32_vec();
    let rows = in_parallel(starts, |start| {
        let divisors = &all[start..start + TILE];
        let input = divisors.iter().chain(&all).flat_map(|half| half.to_le_bytes()).collect();
        let output = run(&program, HALVES / TILE, 2 * TILE * HALVES, input, Approx::Nearest);

        let mut misrounded = Vec::new();
        let mut nearest = all.clone();
        for (&divisor, row) in divisors.iter().zip(output.chunks(2 * HALVES)) {
            // A float has more than twice a half's bits, so its quotient rounds to the right half.
            let float = divisor.to_f32();
            nearest.convert_from_f32_slice(&floats.iter().map(|numerator| numerator / float).collect::<Vec<_>>());
            for ((&numerator, right), &bytes) in all.iter().zip(&nearest).zip(row.as_chunks().0) {
                let got = f16::from_le_bytes(bytes);
                if got.to_bits() != right.to_bits() && !(got.is_nan() && right.is_nan()) {
                    assert_eq!(got.to_bits().abs_diff(right.to_bits()), 1, "{numerator} / {divisor} gives {got}");
                    misrounded.push([numerator, divisor]);
                }
            }
        }
        misrounded
    });
    rows.concat()
}

/// The short path takes numerators up to this size.
const SHORT_LIMIT: i32 = 1 << 22;

/// Divides the numbers next to every `step`th multiple of each divisor, and returns how many divisions that was.
fn check_short_division(target: &[&str], op: &str, approx: Approx, step: usize) -> usize {
    let program = short_division_program(target, op);
    let mut cases = short_division_cases(op, step);
    let batches = std::iter::from_fn(|| {
        let batch: Vec<_> = cases.by_ref().take(1 << 16).collect();
        if batch.is_empty() { None } else { Some(batch) }
    });

    let is_quotient = op.ends_with("div");
    let counts = in_parallel(batches, |batch| {
        let input = batch.as_flattened().iter().flat_map(|number| number.to_le_bytes()).collect();
        let output = run(&program, batch.len(), 16 * batch.len(), input, approx);
        for (&[numerators @ .., divisor], results) in batch.iter().zip(output.chunks(16)) {
            for (numerator, &result) in numerators.into_iter().zip(results.as_chunks().0) {
                let right = if is_quotient { numerator / divisor } else { numerator % divisor };
                assert_eq!(i32::from_le_bytes(result), right, "{op} {numerator}, {divisor} under {approx:?}");
            }
        }
        3 * batch.len()
    });
    counts.iter().sum()
}

/// Each work-item divides three numerators by one divisor. The numerators are narrowed first, so that the compiler can
/// see that they are short.
fn short_division_program(target: &[&str], op: &str) -> Program {
    let (bits, extend) = if op.starts_with('s') { (23, "sext") } else { (22, "zext") };
    let body = format!(
        "%from = getelementptr <4 x i32>, ptr addrspace(1) %in, i32 %id
        %case = load <4 x i32>, ptr addrspace(1) %from
        %wide = shufflevector <4 x i32> %case, <4 x i32> poison, <3 x i32> <i32 0, i32 1, i32 2>
        %divisor = shufflevector <4 x i32> %case, <4 x i32> poison, <3 x i32> splat (i32 3)
        %narrow = trunc <3 x i32> %wide to <3 x i{bits}>
        %numerators = {extend} <3 x i{bits}> %narrow to <3 x i32>
        %results = {op} <3 x i32> %numerators, %divisor
        %to = getelementptr <4 x i32>, ptr addrspace(1) %out, i32 %id
        store <3 x i32> %results, ptr addrspace(1) %to"
    );
    program(&body, target)
}

/// Each case is the numbers below, at and above a multiple of a divisor, and then that divisor.
fn short_division_cases(op: &str, step: usize) -> impl Iterator<Item = [i32; 4]> + Send {
    let signed = op.starts_with('s');
    let multiples = (1..=SHORT_LIMIT + 1)
        .flat_map(|divisor| (1..=(SHORT_LIMIT + 1) / divisor).map(move |factor| (factor * divisor, divisor)));
    multiples.step_by(step).enumerate().map(move |(index, (multiple, divisor))| {
        // Signs change no rounding, so the cases take them in turn.
        let [n_sign, d_sign] = [1, 2].map(|bit| if signed && index & bit != 0 { -1 } else { 1 });
        let [below, at, above] =
            [-1, 0, 1].map(|offset| (n_sign * (multiple + offset)).clamp(-SHORT_LIMIT, SHORT_LIMIT - 1));
        [below, at, above, d_sign * divisor]
    })
}

fn check_short_divisions(target: &[&str], step: usize) -> usize {
    let mut count = 0;
    for op in ["udiv", "urem", "sdiv", "srem"] {
        for approx in [Approx::Nearest, Approx::Low, Approx::High] {
            count += check_short_division(target, op, approx, step);
        }
    }
    count
}

fn exact<'a>(target: &[&'a str]) -> Vec<&'a str> {
    [target, &["-exact-f16"]].concat()
}

#[test]
fn some_halves() {
    for (target, start) in TARGETS.into_iter().zip([0, 0x4b00].into_iter().cycle()) {
        assert_eq!(misrounded_halves(&exact(target), [start].into_iter()), [[f16::ZERO; 2]; 0]);
    }
}

#[test]
fn some_short_integers() {
    for target in TARGETS {
        assert!(check_short_divisions(target, 80_021) > 25_000);
    }
}

#[test]
#[ignore = "takes minutes"]
fn all_halves() {
    let starts = || (0..HALVES).step_by(TILE);
    let is_positive = |pair: &&[f16; 2]| pair.iter().all(|half| half.is_sign_positive());
    for target in TARGETS {
        let default = misrounded_halves(target, starts());
        let positive = default.iter().filter(is_positive).count();
        println!("{target:?}: {} of 2^32 f16 quotients are one ulp off, {positive} of them positive", default.len());
        assert_eq!(positive, 1495);
        assert_eq!(misrounded_halves(&exact(target), starts()), [[f16::ZERO; 2]; 0]);
        println!("{target:?}: with -exact-f16, all are correctly rounded");
    }
}

#[test]
#[ignore = "takes minutes"]
fn all_short_integers() {
    for target in TARGETS {
        println!("{target:?}: all {} short integer divisions are right", check_short_divisions(target, 1));
    }
}
