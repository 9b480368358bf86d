fn main() -> std::process::ExitCode {
    golfcheck::internals::main()
}
