//! Recognizing the kinds of file that are not read, so that the message can say what to do with one.

pub(super) const BINARY: &str = "a binary file, or UTF-16 without a byte-order mark";

const XML: &str = "XML; copy its puzzles into a text file, one a line";

/// How each kind of file starts, and its description. A byte that is not UTF-8 has become U+FFFD.
const SIGNATURES: [(&str, &str); 9] = [
    ("PAR1", "a Parquet file; export it as CSV"),
    ("\u{fffd}NUMPY", "a NumPy file; save it with numpy.savetxt"),
    ("PK\x03\x04", "a zip archive or a spreadsheet's own file; unpack it, or save it as CSV"),
    ("%PDF", "a PDF file; copy its grids into a text file"),
    ("<?xml", XML),
    ("<!", "XML or HTML; copy its puzzles into a text file, one a line"),
    ("\\", "LaTeX; copy its grids into a text file"),
    ("s SATISFIABLE", "a solver's answer, not a puzzle; give it to model2sudoku"),
    ("s UNSATISFIABLE", "a solver's answer, not a puzzle; give it to model2sudoku"),
];

/// What a file with this line above its first puzzle is, if it is of a kind that is not read.
pub(super) fn describe(line: &str) -> Option<&'static str> {
    for (signature, description) in SIGNATURES {
        if line.starts_with(signature) {
            return Some(description);
        }
    }
    let is_tag = matches!(line.trim().as_bytes(), [b'<', b'a'..=b'z', .., b'>']);
    if is_tag {
        return Some(XML);
    }
    line.contains('\0').then_some(BINARY)
}
