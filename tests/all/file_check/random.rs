//! Compares `gcnc FileCheck` with LLVM's FileCheck on seeded random check files and inputs.
//!
//! Most random files fail at their first line, which tells little. So a seed's file grows step by step, and keeps only
//! the steps that pass. The two tools must agree after each step.
//!
//! `GCNC_SEEDS=0..10000` chooses the seeds, and `FILECHECK` names LLVM's program.

use crate::GCNC;
use fastrand::Rng;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

const DEFAULT_SEEDS: &str = "0..200";
const STEPS_FOR_A_SEED: usize = 10;

/// gcnc refuses these on purpose, where FileCheck may pass.
const STRICTER_REFUSALS: [&str; 3] = ["too much backtracking", "is a string variable", "cannot be repeated"];

#[test]
#[ignore = "needs LLVM's FileCheck"]
fn agrees_with_llvm() {
    let seeds = env::var("GCNC_SEEDS").unwrap_or(DEFAULT_SEEDS.into());
    let (first, end) = seeds.split_once("..").expect("GCNC_SEEDS is a range");
    let llvm = env::var("FILECHECK").unwrap_or("FileCheck-22".into());
    let folder = tempfile::tempdir().unwrap();

    let mut passed = 0;
    let mut failed = 0;
    let mut differences = vec![];
    for seed in first.parse().unwrap()..end.parse().unwrap() {
        let mut generator = Generator(Rng::with_seed(seed));
        let mut case = generator.case_without_directives();
        for _ in 0..STEPS_FOR_A_SEED {
            let passing_length = case.directives.len();
            case.directives += &generator.step();
            let expected = case.run(Command::new(&llvm).arg("--allow-unused-prefixes"), folder.path());
            let actual = case.run(Command::new(GCNC).arg("FileCheck"), folder.path());
            match (&expected, &actual) {
                (Ok(()), Ok(())) => passed += 1,
                (Err(_), Err(error)) if !error.contains("panicked") => failed += 1,
                (Ok(()), Err(error)) if STRICTER_REFUSALS.iter().any(|refusal| error.contains(refusal)) => {}
                _ => differences.push(format!("seed {seed}: {case:?}\n  LLVM: {expected:?}\n  gcnc: {actual:?}")),
            }
            if actual.is_err() {
                case.directives.truncate(passing_length);
            }
        }
    }

    println!("both passed {passed} cases, and both failed {failed}");
    assert!(differences.is_empty(), "{}", differences.join("\n"));
    assert!(passed > failed / 10 && failed > passed / 10, "the cases are too one-sided to tell much");
}

#[derive(Debug)]
struct Case {
    flags: Vec<&'static str>,
    directives: String,
    input: String,
}

impl Case {
    /// Fails with the first line of the tool's complaint.
    fn run(&self, tool: &mut Command, folder: &Path) -> Result<(), String> {
        fs::write(folder.join("checks"), &self.directives).unwrap();
        fs::write(folder.join("input"), &self.input).unwrap();
        let output =
            tool.current_dir(folder).args(["checks", "--input-file=input"]).args(&self.flags).output().unwrap();
        let stderr = String::from_utf8_lossy(&output.stderr);
        if output.status.success() { Ok(()) } else { Err(stderr.trim().lines().next().unwrap_or_default().into()) }
    }
}

/// Keeps to a tiny alphabet, so that patterns match often and in several ways.
struct Generator(Rng);

#[rustfmt::skip]
impl Generator {
    const FLAGS: &[&str] = &[
        "--enable-var-scope", "--strict-whitespace", "--match-full-lines", "--allow-empty",
        "--allow-deprecated-dag-overlap", "--implicit-check-not=bbb", "--implicit-check-not={{a1|2b}}",
        "--check-prefixes=CHECK,CHECK-A,C", "-DX=b", "-DY=", "-D#%x,H=10", "-D#M=1+1",
    ];
    const HEADS: &[&str] = &[
        "CHECK:", "CHECK:", "CHECK:", "CHECK-NEXT:", "CHECK-SAME:", "CHECK-NOT:", "CHECK-DAG:", "CHECK-DAG:",
        "CHECK-LABEL:", "CHECK-COUNT-2:",
    ];
    const ODD_HEADS: &[&str] = &[
        "CHECK_NEXT:", "CHECK_DAG:", "CHECK_COUNT-2:", "CHECK_OTHER:", "CHECK-DAG-NOT:", "CHECK-NOT-SAME:",
        "CHECK-COUNT-0:", "CHECK-COUNT-2", "CHECK-COUNT:", "CHECK{LITERAL}:", "CHECK-NOT{ LITERAL,LITERAL }:",
        "CHECK{OTHER}:", "CHECK :", "XCHECK:", "-CHECK:", "COM: CHECK:", "COM-A: CHECK:", "a RUN: CHECK:", "CHECK-A:",
        "CHECK-A-NOT:", "C:", "x CHECK CHECK:", "CHECK-EMPTY:",
    ];
    const TEXT: &[&str] = &["a", "a", "a", "b", "b", "ab", " ", "1", "2"];
    const ODD_TEXT: &[&str] = &["\t", "  ", "\r", "\r\n", "\n\n", "-", "10", "0x0a", "[", "]", "{", ".", "é"];
    const ATOMS: &[&str] = &["a", "a", "b", "b", ".", "[ab]", "[^a]", "[0-9]", "[[:space:]]"];
    const ODD_ATOMS: &[&str] = &[
        "^", "$", "()", "|", "(", ")", "*", "{", r"\1", r"\2", r"\a", r"\.", "[]a]", "[a-]", "[b-a]", "[a-b-1]",
        "[^[:alpha:]]", "[[:other:]]",
    ];
    const REPETITIONS: &[&str] = &["*", "*", "+", "+", "?", "?", "{2}a?", "{0,2}b?", "{1,3}b?", "{2,}a?", "{0}b?"];
    const VARIABLES: &[&str] = &["X", "X", "Y", "$G"];
    const NUMBERS: &[&str] = &[
        "[[#]]", "[[#N:]]", "[[#N:]]", "[[#M]]", "[[#M-1]]", "[[#N+1]]", "[[#%x,H:]]", "[[#H]]", "[[#%u,H+M]]",
        "[[#H+M]]", "[[#%d,N:]]", "[[#%.2u,K:]]", "[[#%#.2x,012]]", "[[#M:==min(M, 1)]]", "[[# (M) - 0b1 ]]", "[[#X]]",
        "[[#X:]]", "[[@LINE]]", "[[@LINE-1]]", "[[@LINE - 1]]", "[[#@LINE - 1]]", "[[#%d,0-M]]", "[[#-1]]", "[[#==]]",
    ];
}

impl Generator {
    fn pick(&mut self, choices: &[&'static str]) -> &'static str {
        choices[self.0.usize(..choices.len())]
    }

    fn one_in(&mut self, times: u32) -> bool {
        self.0.u32(..times) == 0
    }

    fn several(&mut self, most: usize, mut piece: impl FnMut(&mut Generator) -> String) -> String {
        (0..self.0.usize(1..=most)).map(|_| piece(self)).collect()
    }

    fn case_without_directives(&mut self) -> Case {
        let mut flags = vec!["-DX=a", "-DY=ab", "-D$G=b", "-D#M=2"];
        flags.extend(Self::FLAGS.iter().filter(|_| self.one_in(15)));
        self.0.shuffle(&mut flags);

        let input = self.several(20, |generator| generator.several(12, Generator::text) + "\n");
        Case { flags, directives: String::new(), input }
    }

    fn step(&mut self) -> String {
        if self.one_in(3) { self.capture_probe() } else { self.directive() }
    }

    /// Directives whose verdict turns on just what a variable captured, or on just where the match ended.
    fn capture_probe(&mut self) -> String {
        let use_again = self.pick(&["", "", "[[X]]"]);
        let pattern = format!("[[Y:{}]][[X:{}]]{{{{{}}}}}{use_again}", self.regex(1), self.regex(2), self.regex(1));
        let probe = self.pick(&["CHECK: {{^}}[[X]]a", "CHECK: b[[Y]]b", "CHECK-SAME: {{^[a1]}}", "CHECK-NOT: 1[[X]]2"]);
        format!("CHECK: {pattern}\n{probe}\n")
    }

    fn directive(&mut self) -> String {
        if self.one_in(25) {
            return "CHECK-EMPTY:\n".into();
        }
        let heads = if self.one_in(8) { Self::ODD_HEADS } else { Self::HEADS };
        format!("; {} {}\n", self.pick(heads), self.several(3, Generator::pattern_part))
    }

    fn pattern_part(&mut self) -> String {
        match self.0.u32(..10) {
            0..4 => self.text(),
            4..6 => format!("{{{{{}}}}}", self.regex(2)),
            6..8 => format!("[[{}:{}]]", self.pick(Self::VARIABLES), self.regex(1)),
            8 => format!("[[{}]]", self.pick(Self::VARIABLES)),
            _ => self.pick(Self::NUMBERS).into(),
        }
    }

    fn text(&mut self) -> String {
        let choices = if self.one_in(15) { Self::ODD_TEXT } else { Self::TEXT };
        self.pick(choices).into()
    }

    fn regex(&mut self, depth: u32) -> String {
        let mut regex = self.several(2, |generator| generator.repeated_atom(depth));
        if self.one_in(3) {
            regex = format!("{regex}|{}", self.regex(depth));
        }
        regex
    }

    fn repeated_atom(&mut self, depth: u32) -> String {
        let mut atom = match self.0.u32(..50) {
            0 => self.pick(Self::ODD_ATOMS).into(),
            1..10 if depth > 0 => format!("({})", self.regex(depth - 1)),
            _ => self.pick(Self::ATOMS).to_string(),
        };
        if self.one_in(3) {
            atom += self.pick(Self::REPETITIONS);
        }
        atom
    }
}
