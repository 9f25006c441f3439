fn main() -> std::process::ExitCode {
    sandtable::cli::main()
}

/// Lua allocates through Rust, in very many small pieces, which this serves faster than libc.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;
