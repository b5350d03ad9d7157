//! The `wreck` command.

fn main() -> std::process::ExitCode {
    wreck::cli::main()
}
