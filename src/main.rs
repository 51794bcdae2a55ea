fn main() -> std::process::ExitCode {
    enfilade::cli::main()
}
