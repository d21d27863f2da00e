//! The short cut must read what the grammar reads. A space at the end of a line leaves that line to the grammar.

use crate::diag::Sources;
use crate::ir::{print, read_file};

/// A line of each kind that the short cut takes, and a few that it must leave.
const SAMPLE: &str = r#"%pair = type { i32, half }
@table = addrspace(3) global [4 x i32] undef, align 16

define float @f(ptr addrspace(1) %0, i32 %x, <2 x half> %v, ptr %flat) {
  %2 = add nuw nsw i32 %x, -7
  %3 = zext nneg i32 %2 to i64
  %4 = getelementptr inbounds nuw %pair, ptr addrspace(1) %0, i64 %3, i32 1
  %5 = load i16, ptr addrspace(1) %4, align 2, !tbaa !1, !range !0
  store i16 %5, ptr addrspace(3) @table, align 4, !nontemporal !2
  %wide = sext i16 %5 to i320
  %sum = fadd fast <2 x half> %v, splat (half 0xH3C00)
  %turned = shufflevector <2 x half> %sum, <2 x half> poison, <2 x i32> <i32 1, i32 0>
  %6 = tail call { i32, i32 } asm sideeffect "v_swap_b32 $0, $1\0A", "=v,=v,0,1"(i32 %x, i32 noundef %2) #0, !srcloc !2
  %7 = extractvalue { i32, i32 } %6, 1
  tail call void @llvm.experimental.noalias.scope.decl(metadata !1)
  %8 = load volatile float, ptr %flat, align 4
  %9 = load float, ptr %flat
  , align 16
  br label %loop

loop:                                             ; preds = %loop, %1
  %i = phi i32 [ 0, %1 ], [ %next, %loop ]
  %y = phi contract float [ 1.500000e+00, %1 ], [ %z, %loop ]
  %z = call contract noundef float @llvm.fma.f32(float %y, float %9, float 0x3FE0000000000000)
  %next = sub i32 %i, %7
  %done = icmp samesign ult i32 %next, 100
  br i1 %done, label %10, label %loop, !llvm.loop !3

10:
  %11 = fcmp nnan olt float %z, 0.000000e+00
  %12 = select i1 %11, float %z, float %8
  ret float %12
}

attributes #0 = { nounwind }

!0 = !{i16 0, i16 5}
!1 = !{!"short", !2, i64 0}
!2 = !{i32 1}
!3 = distinct !{!3, null}
"#;

/// The module as the printer writes it, or the error's message and place.
fn outcome(text: &str) -> Result<String, String> {
    let mut sources = Sources::default();
    let module = read_file(sources.add("sample.ll", text));
    module.map(|module| print(&module)).map_err(|error| sources.render(&error).lines().take(2).collect())
}

fn by_grammar(text: &str) -> Result<String, String> {
    outcome(&text.replace('\n', " \n"))
}

#[test]
fn reads_what_the_grammar_reads() {
    let expected = by_grammar(SAMPLE).unwrap();
    assert_eq!(outcome(SAMPLE).unwrap(), expected);
    assert_eq!(outcome(&SAMPLE.replace('\n', "\r\n")).unwrap(), expected);
}

#[test]
fn agrees_with_the_grammar_on_damaged_text() {
    const INSERTED: &[&str] = &["", " ", ",", "%", "!", "0", "-", ".", "x", "*", ":", "=", "(", "<", "é", ";", " nsw"];
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..600 {
        let start = random.usize(..SAMPLE.len() - 2);
        let removed = start..start + random.usize(..3);
        // A string that is left open would take in the spaces that `by_grammar` adds.
        if SAMPLE[removed.clone()].contains('"') {
            continue;
        }
        let mut text = SAMPLE.to_owned();
        text.replace_range(removed, INSERTED[random.usize(..INSERTED.len())]);
        assert_eq!(outcome(&text), by_grammar(&text), "{text}");
    }
}
