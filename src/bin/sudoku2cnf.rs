fn main() -> std::process::ExitCode {
    sudoku_dimacs::cli::sudoku2cnf()
}
