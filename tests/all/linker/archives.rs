//! An archive gives the members that the program needs.

use super::{File, assembly, assert_mentions, caller_of, defines, fixture, kernels_in, path, refusal, results, text};
use crate::{gcnc, printed};

#[test]
fn needed_members_are_linked_wherever_the_archive_stands() {
    for archive in ["libpowers.a", "libpowers.rlib"] {
        assert_eq!(results(&[caller_of("fourth"), fixture(archive)], &[])[0], 81);
        assert_eq!(results(&[fixture(archive), caller_of("fourth")], &[])[0], 81);
    }
    let launch = ["run", "-", "--link", &path("libpowers.a"), "--check", "i32[1]"];
    assert_mentions(&printed(gcnc(&launch, caller_of("fourth").bytes)), &["i32[1]: 81"]);
}

#[test]
fn other_members_are_left_out() {
    let assembly = assembly(&[caller_of("square"), fixture("libpowers.a")], &["-O0"]);
    assert_eq!(kernels_in(&assembly), ["main"]);
    assert!(defines(&assembly, "square") && !defines(&assembly, "fourth"), "{assembly}");
}

#[test]
fn the_programs_own_definition_keeps_a_member_out() {
    let own = text("own.ll", "define i32 @square(i32 %x) { ret i32 5 }");
    assert_eq!(results(&[caller_of("fourth"), fixture("libpowers.a"), own], &[])[0], 5);
}

#[test]
fn a_weak_reference_brings_no_member_in() {
    let weak = text("weak.ll", "declare extern_weak i32 @square(i32)\n@address = addrspace(1) global ptr @square");
    assert!(!defines(&assembly(&[weak, fixture("libpowers.a")], &[]), "square"));
}

#[test]
fn of_archives_alone_the_first_is_linked_whole() {
    let assembly = assembly(&[fixture("libpowers.a"), fixture("libpowers.rlib")], &[]);
    assert_eq!(kernels_in(&assembly), ["spare"]);
    assert!(defines(&assembly, "fourth"), "{assembly}");
}

#[test]
fn errors_name_the_archive_and_the_member() {
    let archive = |bytes: &[u8]| File { name: "bad.a".into(), bytes: bytes.into() };
    let header = format!("!<arch>\n{:16}{:12}{:6}{:6}{:8}{:10}`\n", "notes.txt/", "0", "0", "0", "644", "2");
    assert_mentions(
        &refusal(&[archive(format!("{header}hi").as_bytes())], &[]),
        &["bad.a(notes.txt)", "no LLVM bitcode"],
    );
    assert_mentions(&refusal(&[archive(&fixture("libpowers.a").bytes[..2000])], &[]), &["bad.a", "corrupt"]);
    assert_mentions(&refusal(&[archive(b"!<thin>\n")], &[]), &["bad.a", "thin archive"]);
}
