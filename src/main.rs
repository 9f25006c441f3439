mod allocator;

fn main() -> std::process::ExitCode {
    sandtable::main()
}
