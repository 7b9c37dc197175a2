//! Chooses between the window and a command.

fn main() -> std::process::ExitCode {
    wildgrid::main()
}
