fn main() -> std::process::ExitCode {
    sudoku_dimacs::cli::explain()
}
