//! The `gcnc` command.

fn main() -> std::process::ExitCode {
    gcnc::command_line()
}
