fn main() -> std::process::ExitCode {
    kipagen::main()
}
