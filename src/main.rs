fn main() -> std::process::ExitCode {
    lsq_tutor::cli::run()
}
