//! Times the library on a small kernel, from text to text.

use std::hint::black_box;
use std::time::Instant;

fn main() -> Result<(), gcnc::Error> {
    let source = include_str!("../../examples/saxpy.ll");
    for file_type in ["asm", "hsaco"] {
        let options = gcnc::Options::parse(["-mcpu=gfx900", "-filetype", file_type])?;
        let time = |_| {
            let start = Instant::now();
            black_box(gcnc::compile(black_box(source), &options)).map(|_| start.elapsed())
        };
        let mut times = (0..2000).map(time).collect::<Result<Vec<_>, _>>()?;
        times.sort();
        println!("saxpy.ll to {file_type} through the library: {:.0?} (median)", times[times.len() / 2]);
    }
    Ok(())
}
