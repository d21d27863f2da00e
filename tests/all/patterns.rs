//! Runs every file under `tests/patterns` through `gcnc test`.

use crate::{gcnc, ll_files};

#[test]
fn every_run_line_passes() {
    let files = ll_files("tests/patterns");
    let args: Vec<_> = ["test"].into_iter().chain(files.iter().map(|file| file.to_str().unwrap())).collect();
    let output = gcnc(&args, "");
    let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    let failures: Vec<_> = text.lines().filter(|line| !line.starts_with("pass ")).collect();
    assert!(output.status.success(), "{}", failures.join("\n"));
}
