//! Files as people save them. Each text is made here from a grid that is known.

use std::io::{Cursor, Write};

use flate2::{Compression, write::GzEncoder};
use predicates::str::contains;
use sudoku_dimacs::{Puzzle, ReadOptions, Reader, Shape};

use crate::backtracker::{cells, line, pattern};
use crate::support::*;

type Item = Result<Puzzle, String>;

pub fn read_with(
    text: impl Into<Vec<u8>>,
    shape: Option<Shape>,
    symbols: Option<&str>,
) -> Vec<Item> {
    let mut options = ReadOptions::default();
    options.shape = shape;
    options.symbols = symbols.map(|symbols| symbols.parse().unwrap());
    let items = Reader::new(Cursor::new(text.into()), options);
    items.map(|item| item.map(|entry| entry.puzzle).map_err(|error| error.to_string())).collect()
}

fn read(text: impl Into<Vec<u8>>) -> Vec<Item> {
    read_with(text, None, None)
}

fn puzzle(width: usize, height: usize, text: &str) -> Item {
    Ok(Puzzle::new(Shape::new(width, height).unwrap(), &cells(text)).unwrap())
}

fn escargot() -> Item {
    puzzle(3, 3, ESCARGOT)
}

/// Each item in short: a puzzle as its line, and an error as `invalid`.
fn outline(text: &str) -> Vec<String> {
    read(text)
        .into_iter()
        .map(|item| item.map_or("invalid".into(), |p| line(&p.givens())))
        .collect()
}

#[track_caller]
fn assert_refused(text: &str, cause: &str) {
    let items = read(text);
    assert!(
        matches!(&items[..], [Err(message)] if message.contains(cause)),
        "{text}\n{:?}",
        items.iter().map(|item| item.as_ref().err()).collect::<Vec<_>>()
    );
}

/// Fills each `@` of a template with the next cell.
fn fill(template: &str, grid: &str, blank: &str) -> String {
    let mut cells = grid.chars().map(|c| if c == '.' { blank.into() } else { c.to_string() });
    let text = template
        .chars()
        .map(|c| if c == '@' { cells.next().unwrap() } else { c.to_string() })
        .collect();
    assert_eq!(cells.next(), None);
    text
}

fn rows(grid: &str, separator: &str, blank: &str) -> String {
    let side = grid.len().isqrt();
    fill(&(vec!["@"; side].join(separator) + "\n").repeat(side), grid, blank)
}

fn map_lines(text: &str, change: impl Fn(usize, &str) -> String) -> String {
    text.lines().enumerate().map(|(i, line)| change(i + 1, line) + "\n").collect()
}

/// A pattern grid with two cells in five blank.
fn sparse(width: usize, height: usize) -> String {
    let values = pattern(width, height).into_iter().enumerate();
    line(&values.map(|(i, value)| if i * i % 17 < 7 { 0 } else { value }).collect::<Vec<_>>())
}

fn translate(grid: &str, symbols: &str) -> String {
    let symbol = |value: u16| symbols.chars().nth(usize::from(value).wrapping_sub(1));
    cells(grid).into_iter().map(|value| symbol(value).unwrap_or('.')).collect()
}

/// AI Escargot, in many layouts.
#[expect(clippy::too_many_lines, reason = "it is one list")]
pub fn escargots() -> Vec<String> {
    let e = ESCARGOT;
    let banded = |row: &str, ruler: &str, blank: &str| {
        fill(&vec![format!("{row}\n").repeat(3); 3].join(&format!("{ruler}\n")), e, blank)
    };
    let sheet = rows(e, ",", "");
    let labelled = map_lines(&sheet, |i, row| format!("{i},{row}"));
    let lists = |blank| map_lines(&rows(e, ", ", blank), |_, row| format!("  [{row}],"));
    let mut texts = vec![
        e.into(),
        format!("# a comment\n\nMy 3 best puzzles\n2026-01-31\n1\n{e}  11.9/1.2/1.2 # hard"),
        format!("id,puzzle,solution,rating\n17,\"{e}\",{ESCARGOT_SOLVED},4.5\n,,,\n"),
        format!("solution;puzzle\n{ESCARGOT_SOLVED};{e}"),
        format!("0000183b305c\t{}\t2026-01-31T10:00:00Z", e.replace('.', "0")),
        format!("{{\"id\": \"3f2b8c1e-9d4a-4e7b-8a65-0c1d2e3f4a5b\", \"puzzle\": \"{e}\"}}"),
        rows(e, "", ".").replace('\n', " "),
        rows(e, "", "0").trim().replace('\n', "/"),
        fill(&vec!["@"; 81].join(","), e, "0"),
        format!("c {UNSOLVABLE}\ncomment\n\n  p 3 3\nc 1 2 3\n{}", rows(e, "\n", "-7")),
        format!("Escargot\nP 3 3\n{}", rows(e, "\t", "X")),
        format!("Grid 01\n{}", rows(e, "", "0")),
        format!("Game 12345\n{}", rows(e, "", "0")),
        format!("Grid_0001\n{}", rows(e, "", ".")),
        format!("Puzzle 12\n2026\n{}5.6/5.6/3.2\n", rows(e, "", ".")),
        format!("9 9\n{}", rows(e, " ", "0").replace('\n', "\n\n")),
        banded("@@@|@@@|@@@", "---+---+---", "."),
        banded("@@@|@@@|@@@", "---|---|---", "."),
        banded("@@@|@@@|@@@", "-----------", "-"),
        banded("@@@ @@@ @@@", "", "0"),
        banded("@ @ @ | @ @ @ | @ @ @", "- - - + - - - + - - -", "-"),
        banded("@,@,@,  @,@,@,  @,@,@,", "", "0"),
        banded(
            "║ @ │ @ │ @ ║ @ │ @ │ @ ║ @ │ @ │ @ ║",
            "╠═══╪═══╪═══╬═══╪═══╪═══╬═══╪═══╪═══╣",
            " ",
        ),
        banded("| @ | @ | @ || @ | @ | @ || @ | @ | @ |", "=======", " "),
        format!(
            ".-------.-------.-------.\n{}",
            banded("| @ @ @ | @ @ @ | @ @ @ |", ":-------+-------+-------:", ".")
        ),
        format!(
            "    1 2 3 4 5 6 7 8 9\n{}",
            map_lines(&rows(e, " ", "."), |i, row| format!("r{i}: {row}"))
        ),
        format!(
            "|   | A | B | C | D | E | F | G | H | I |\n{}|\n{}",
            "|---".repeat(10),
            map_lines(&rows(e, " | ", " "), |i, row| format!("| {i} | {row} |"))
        ),
        map_lines(&rows(e, " | ", " "), |i, row| {
            format!(
                "| {row} |{}",
                if i == 1 { "\n|:-:|:-:|:-:|:-:|:-:|:-:|:-:|:-:|:-:|" } else { "" }
            )
        }),
        format!("grid = [\n{}]\n", lists("0")),
        format!("grid = np.array([{}])", lists("None").trim().trim_end_matches(',')),
        format!("{{\"grid\":[{}]}}", lists("null").replace([' ', '\n'], "").trim_end_matches(',')),
        format!(
            "[\n{}]",
            lists("0").replace('[', "[\n").replace(", ", ",\n").trim_end_matches([',', '\n'])
        ),
        map_lines(&rows(e, "\",\"", ""), |_, row| format!("\"{row}\"")),
        rows(e, ".0,", "0").replace('\n', ".0\n"),
        format!("My puzzle,,,,,,,,\n,,,,,,,,\n{sheet},,,,,,,,\n"),
        format!(",,,,,,,,,\n{}", map_lines(&sheet, |_, row| format!(",{row}"))),
        map_lines(&sheet, |_, row| format!("{row},,")),
        format!(",A,B,C,D,E,F,G,H,I\n{labelled}"),
        format!("row,c1,c2,c3,c4,c5,c6,c7,c8,c9\n{labelled}"),
        format!("0,1,2,3,4,5,6,7,8\n{sheet}"),
        map_lines(&sheet, |i, row| format!("Row {i},{row}")),
        map_lines(&sheet, |_, row| {
            row.chars().map(|c| if c == ',' { ",".into() } else { format!("{c}.0") }).collect()
        }),
        format!("Data,,,,,,,,\n2026,,,,,,,,\n{sheet}"),
        format!(
            "1.\n,0,1,2,3,4,5,6,7,8\n{}",
            map_lines(&rows(e, ",", "0"), |i, row| format!("{},{row}", i - 1))
        ),
        format!("[\n{}]", map_lines(&rows(e, "\",\"", ""), |_, row| format!("[\"{row}\"],"))),
        format!("2026-03-15\nS U D O K U\n{}", rows(e, "", ".")),
        format!("Hard ones\n---------\n{e}"),
        format!("array([{}], dtype=int8)", lists("0").trim().trim_end_matches(',')),
        format!("1234,{},4.5", fill(&vec!["@"; 81].join(","), e, "0")),
        rows(e, ",", "NA"),
        fill(&("@. ".repeat(9) + "\n").repeat(9), e, "0"),
        fill(&("@.000000000000000000e+00 ".repeat(9) + "\n").repeat(9), e, "0"),
        fill(&("| **@** ".repeat(9) + "|\n").repeat(9), e, "0"),
        map_lines(&rows(e, " ", "."), |i, row| format!("Row {i}: {row}")),
        banded("@@@|@@@|@@@", "---|---|---", "-"),
        translate(e, "abcdefghi"),
        banded("| @  @  @ | @  @  @ | @  @  @ |", "+–––––––––+–––––––––+–––––––––+", "."),
        banded("|@ @ @|@ @ @|@ @ @|", "+-----+-----+-----+", " "),
        format!("{e}#7"),
        format!("{e}#Tuesday paper"),
    ];
    for blank in [".", "0", "_", "-", "x", "X", "*", "?", "+"] {
        texts.push(e.replace('.', blank));
        texts.extend(["", " ", ",", "; ", "\t", "|"].map(|separator| rows(e, separator, blank)));
    }
    texts
        .extend([",", ";", "\t", "|"].into_iter().flat_map(|s| [rows(e, s, ""), rows(e, s, "-1")]));
    texts
}

#[test]
fn every_layout_gives_the_same_puzzle() {
    let wrong: Vec<String> =
        escargots().into_iter().filter(|text| read(&**text) != [escargot()]).collect();
    assert!(
        wrong.is_empty(),
        "{}",
        wrong.iter().map(|t| format!("{t}\n{:?}\n", outline(t))).collect::<String>()
    );
}

#[test]
fn every_layout_holds_several_puzzles() {
    for text in escargots().into_iter().filter(|text| !text.starts_with(['c', '#'])) {
        let twice = format!("{text}\n\n{text}\n");
        assert!(read(&*twice) == [escargot(), escargot()], "{twice}\n{:?}", outline(&twice));
    }
    let (packed, sheet) = (rows(ESCARGOT, "", "0"), rows(ESCARGOT, ",", ""));
    assert_eq!(outline(&packed.repeat(700)), [ESCARGOT; 700]);
    assert_eq!(outline(&format!("1\n{packed}2\n{packed}").repeat(350)), [ESCARGOT; 700]);
    assert_eq!(outline(&format!("{sheet},,,,,,,,\n{sheet}")), [ESCARGOT; 2]);
    assert_eq!(outline(&format!("{}\n{packed}", rows(U, "", "."))), [U, ESCARGOT]);
    assert_refused(&format!("{packed}{ESCARGOT}\n{ESCARGOT}\n"), "one layout");
}

#[test]
fn a_title_whose_characters_could_be_cells_is_no_row() {
    let titles = [
        "Source: Daily Telegraph",
        "Difficulty: Intermediate",
        "Time: 9.768 milliseconds",
        "METHOD: BACKTRACKING",
        "Solved in Iterations=656",
        "id=4f9c2a7be01d",
        "2024-03-01",
        "01/03/2024",
        "2024-03-01 10:00:00",
        "2024-03-01T10:00:00Z",
        "Feb 2024, ed. 2",
    ];
    for date in ["2024-03-01", "12.03.2024", "1-3-2024"] {
        assert_eq!(outline(&format!("{date},,,,,,,,\n{}", rows(ESCARGOT, ",", ""))), [ESCARGOT]);
    }
    let large = [sparse(4, 4), translate(&sparse(5, 5), "abcdefghijklmnopqrstuvwxy")];
    for title in titles {
        for grid in [U, ESCARGOT, ESCARGOT_SOLVED, &large[0], &large[1]] {
            for (separator, blank) in [("", "."), (" ", "."), (",", ""), (" ", "0")] {
                let rows = rows(grid, separator, blank);
                let [alone] = &outline(&rows)[..] else { panic!("{rows}") };
                assert_ne!(alone, "invalid");
                for form in ["T\nGT\nG", "GT\n\nGT\n", "T\n\nG\nT\nT\n\nG"] {
                    let text = form.replace('G', "\0").replace('T', title).replace('\0', &rows);
                    assert_eq!(outline(&text), [alone.as_str(); 2], "{text}");
                }
            }
        }
        for other_layout in [
            format!("p 2 2\n{}", rows(U, " ", "-")),
            format!("id,puzzle\n1,{U}\n"),
            format!("{{\"puzzle\": \"{U}\"}}\n"),
        ] {
            assert_eq!(outline(&format!("{title}\n{other_layout}")), [U], "{title}");
        }
    }
}

#[test]
fn what_is_left_of_a_grid_is_no_title() {
    for grid in [ESCARGOT.to_owned(), sparse(4, 4), translate(ESCARGOT, "abcdefghi")] {
        let whole = rows(&grid, "", ".");
        let first = outline(&whole).remove(0);
        for length in [1, 2, 3, 4, 6, grid.len().isqrt()] {
            let text = format!("{whole}\n{}", &whole[..length]);
            assert_eq!(outline(&text), [&*first, "invalid"], "{text}");
        }
    }
    // If two rows that have run together were a title, the margins would stand in for them.
    let margin = ",,,,,,,,\n";
    let sheet = rows(ESCARGOT, ",", "").replacen('\n', ",", 1);
    assert_eq!(outline(&format!("{sheet}{margin}{margin}")), ["invalid"]);
    // Its labels show that this grid has lost a column, for which its row numbers must not stand in.
    let without_first_column =
        map_lines(&rows(ESCARGOT, " ", "."), |i, row| format!("{i}{}", &row[1..]));
    assert_eq!(outline(&format!(" A B C D E F G H\n{without_first_column}")), ["invalid"]);
}

#[test]
fn a_grid_of_letters_may_start_with_a_word() {
    let grid = format!("BADGE{}", ".".repeat(251));
    let text = format!("{}\n{}", rows(ESCARGOT, "", "."), rows(&grid, "", "."));
    assert_eq!(outline(&text), [ESCARGOT, &grid]);
    assert_eq!(outline("dcba\n....\n....\n....\n"), ["4321............"]);
}

#[test]
fn an_empty_row_has_the_cells_of_the_rows_around_it() {
    for row in 0..9 {
        let grid = format!("{}.........{}", &ESCARGOT[..9 * row], &ESCARGOT[9 * row + 9..]);
        assert_eq!(outline(&fill(&"|@ @ @|@ @ @|@ @ @|\n".repeat(9), &grid, " ")), [grid]);
    }
}

#[test]
fn a_mark_among_the_cells_is_named_and_starts_no_comment() {
    assert_refused(&ESCARGOT.replace('.', ":"), "`:` in r1c2");
    for place in [16, 36, 64] {
        for rest in [place, place + 1] {
            let damaged = format!("{}#{}", &".".repeat(81)[..place], &ESCARGOT[rest..]);
            assert_eq!(outline(&lines(&[ESCARGOT, &damaged])), [ESCARGOT, "invalid"], "{damaged}");
        }
    }
}

#[test]
fn line_ends_encodings_and_gzip_change_nothing() {
    let gzip = |bytes: &[u8]| {
        let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
        encoder.write_all(bytes).unwrap();
        encoder.finish().unwrap()
    };
    let text = rows(ESCARGOT, "\t", "");
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect::<Vec<u8>>()
    };
    let variants = [
        text.replace('\n', "\r\n").into(),
        text.replace('\n', "\r").into(),
        format!("\u{feff}{}", text.trim_end_matches('\n')).into(),
        utf16(u16::to_le_bytes),
        gzip(&utf16(u16::to_be_bytes)),
        [gzip(&text.as_bytes()[..50]), gzip(&text.as_bytes()[50..])].concat(),
        [b"# caf\xe9\nR\xe4tsel\n", text.as_bytes()].concat(),
    ];
    for bytes in variants {
        assert_eq!(read(bytes), [escargot()]);
    }
    assert!(matches!(read(&gzip(text.as_bytes())[..40])[..], [Err(_)]));
    builtin("--count", "123434122.4.4.21").success().stdout("1\n");
}

#[test]
fn symbols_are_inferred_and_used_for_the_answer() {
    let alphabets = [
        (4, "123456789ABCDEFG"),
        (4, "0123456789abcdef"),
        (4, "ABCDEFGHIJKLMNOP"),
        (4, "cpabdefghijklmno"),
        (5, "abcdefghijklmnopqrstuvwxy"),
        (5, "123456789abcdefghijklmnop"),
    ];
    for (size, symbols) in alphabets {
        let mut sorted: Vec<char> = symbols.chars().collect();
        sorted.sort();
        let value = |c| sorted.iter().position(|&symbol| symbol == c).map_or(0, |i| i as u16 + 1);
        let full = translate(&line(&pattern(size, size)), symbols);
        for grid in [translate(&sparse(size, size), symbols), full.clone()] {
            let expected =
                [puzzle(size, size, &line(&grid.chars().map(value).collect::<Vec<_>>()))];
            for text in [rows(&grid, "", "."), rows(&grid, " ", "-"), rows(&grid, ",", "+"), grid] {
                assert!(read(&*text) == expected, "{text}");
            }
        }
        builtin("", format!(".{}", &full[1..])).success().stdout(lines(&[&full]));
    }
    let sixteen = sparse(4, 4);
    assert_eq!(read(sixteen.replace('.', "0")), [puzzle(4, 4, &sixteen)]);
    assert_eq!(read_with(translate(U, "#é@x"), None, Some("#é@x")), [puzzle(2, 2, U)]);
}

#[test]
fn a_symbol_that_could_be_a_blank_is_refused() {
    builtin("", translate(ESCARGOT, "012345678")).code(2).stderr(contains("--symbols"));
    assert_eq!(read_with(translate(ESCARGOT, "012345678"), None, Some("012345678")), [escargot()]);
    assert_refused(
        &translate(&sparse(5, 5), "abcdefghijklmnopqrstuvwxy").replace('.', "x"),
        "a blank or a value",
    );
}

#[test]
fn sixteen_short_lines_are_decided_by_their_values() {
    assert_eq!(outline(&lines(&[T; 16])), [T; 16]);
    assert_eq!(outline(&rows(&sparse(4, 4), "", ".")), [sparse(4, 4)]);
    let unclear = "1....2....3....4";
    assert_eq!(outline(&lines(&[unclear; 3])), [unclear; 3]);
    assert_eq!(outline(&(lines(&[unclear; 16]) + T)).len(), 17);
    builtin("", lines(&[unclear; 16])).code(2).stderr(contains("--box 4x4 or --box 2x2"));
    assert_eq!(read_with(lines(&[unclear; 16]), Shape::new(2, 2).ok(), None).len(), 16);
    assert_eq!(
        read_with(lines(&[unclear; 16]), Shape::new(4, 4).ok(), None),
        [puzzle(4, 4, &unclear.repeat(16))]
    );
}

#[test]
fn rulers_state_the_box_and_givens_never_do() {
    let tall = sparse(2, 3);
    for template in [
        "@ @ | @ @ | @ @\n".repeat(6),
        "@@ @@ @@\n".repeat(6),
        ["@ @ @ @ @ @\n".repeat(3), "@ @ @ @ @ @\n".repeat(3)].join("-----------\n"),
    ] {
        assert_eq!(read(fill(&template, &tall, ".")), [puzzle(2, 3, &tall)], "{template}");
    }
    let flat = sparse(6, 2);
    assert_eq!(read(format!("2 6\n{}", rows(&flat, " ", "."))), [puzzle(6, 2, &flat)]);
    builtin("", flat).code(2).stdout("invalid\n").stderr(contains("6x2")).stderr(contains("--box"));

    let wide = ".23456456123231564564231312645645312";
    builtin("--count", wide).success().stdout("1\n");
    builtin("--box 2x3", wide).code(1).stderr(contains("clash"));
    builtin("--box 2x3 fixtures/deescover-6x6.sudoku", "").code(1);
    assert_refused(&rows(&line(&pattern(5, 1)), " ", "."), "5x1");
}

#[test]
fn a_row_of_dashes_is_blanks_where_dashes_are() {
    let grid = format!("{}{}", ".".repeat(9), &ESCARGOT[9..]);
    for separator in ["", " ", ","] {
        assert_eq!(outline(&rows(&grid, separator, "-")), [&*grid]);
        assert_eq!(outline(&rows(&grid, separator, "+")), [&*grid]);
    }
    assert_eq!(outline(&rows(&grid, ",", "")), [&*grid]);
    assert_refused(&rows(&grid, "", ".").replacen(".........", "---------", 1), "8 rows");
    assert_refused(&(rows(&grid, ",", "") + ",,,,,,,,\n"), "several places");
}

#[test]
fn pencil_marks_are_candidates() {
    builtin("--all --format line", "12 2 13 4\n13 4 13 2\n2 1 4 3\n4 3 2 1\n")
        .success()
        .stdout(lines(&[S]));
    let marks = |c: char| match c {
        '.' => "123456789".into(),
        _ => "123456789".replace(|digit| digit != c, "."),
    };
    let marked: String = ESCARGOT.chars().map(marks).collect();
    assert_eq!(read(&*marked), [escargot()]);
    assert_eq!(read(rows(ESCARGOT, " ", "123456789")), [escargot()]);
    assert_refused(&marked.replacen('1', "5", 1), "pencil mark `5` of r1c1");
    assert_refused(&rows(ESCARGOT, " ", ".").replacen('7', "12", 1), "`12` in r1c6");
}

#[test]
fn a_damaged_line_keeps_its_place() {
    let e = ESCARGOT;
    let damaged = [
        e[1..].into(),
        format!("{e}."),
        format!("{},5", &e[1..]),
        format!("{},{ESCARGOT_SOLVED}", &e[1..]),
        format!("7,Some name,{},{ESCARGOT_SOLVED}", &e[..30]),
        format!(",{ESCARGOT_SOLVED}"),
        format!("{e} {HAS_373}"),
        e[..40].into(),
        e[..9].into(),
        e.replace("53", "5?!"),
        e.replace("53", "5 "),
        e.replace("53", "5Z"),
        "z".repeat(81),
        U[1..].into(),
    ];
    for line in damaged {
        assert_eq!(outline(&lines(&[e, &line, e])), [e, "invalid", e], "{line}");
    }
    assert_eq!(
        outline(&lines(&[&U[1..], &T[1..], U, &U[2..]])),
        ["invalid", "invalid", U, "invalid"]
    );
    builtin("", lines(&[U, &e[1..], U]))
        .code(2)
        .stdout(lines(&[S, "invalid", S]))
        .stderr(contains("line 2: 80 cells"));
}

#[test]
fn a_grid_with_a_missing_or_extra_cell_or_row_is_one_error() {
    let layouts = [("", "0", "00"), ("", ".", ".."), (" ", ".", ". ."), (",", "0", "0,0")];
    for (separator, blank, doubled) in layouts {
        let whole = rows(ESCARGOT, separator, blank);
        for row in 1..=9 {
            let edit = |change: &dyn Fn(&str) -> String| {
                let text =
                    map_lines(&whole, |i, line| if i == row { change(line) } else { line.into() });
                text.replace("\n\n", "\n").trim_start().to_owned()
            };
            let shorter = edit(&|line| line[1 + separator.len()..].into());
            let longer = edit(&|line| line.replacen(blank, doubled, 1));
            for damaged in [&shorter, &longer] {
                assert_refused(damaged, &format!("line {row}: this row has"));
                assert_eq!(
                    outline(&format!("{whole}{damaged}{whole}")),
                    [ESCARGOT, "invalid", ESCARGOT]
                );
            }
            for damaged in
                [shorter, longer, edit(&|_| String::new()), edit(&|line| format!("{line}\n{line}"))]
            {
                for divider in ["\n", "Grid 02\n"] {
                    let text = [&*whole, &damaged, &whole].join(divider);
                    assert_eq!(outline(&text), [ESCARGOT, "invalid", ESCARGOT], "{text}");
                }
            }
        }
    }
}

#[test]
fn a_damaged_native_grid_is_named() {
    let cells = rows(U, " ", "-");
    assert_refused(&format!("p 2 2\n{}", &cells[2..]), "line 1: 15 cells");
    assert_refused(&format!("p 2 2\n{cells}1\n"), "line 6: 17 cells");
    assert_refused(&format!("p 2 2\n{}", cells.replacen('4', "5", 1)), "line 2: `5` in r1c4");
    assert_refused(&format!("p 2\n{cells}"), "expected `p W H`");
    assert_refused("p 0 3\n", "at least 1");
    assert_refused("p cnf 1 1\n1 0\n", "DIMACS");
    assert_refused("c nothing\n\n", "no puzzle");
    assert_eq!(outline(&format!("p 2 2\n1 2\np 2 2\n{cells}")), ["invalid", U]);
}

#[test]
fn a_sheet_with_a_margin_may_write_its_values_as_numbers() {
    let grid = crate::backtracker::pattern(4, 3);
    let mut sheet = String::new();
    for row in grid.chunks(12) {
        for &value in row {
            sheet += &if value == 1 { ",".into() } else { format!(",{value}") };
        }
        sheet += "\n";
    }
    let symbol = |&value: &u16| char::from(b"0123456789ABC"[usize::from(value)]);
    let solution: String = grid.iter().map(symbol).collect();
    call("run --solver builtin --format line", sheet).success().stdout(lines(&[&solution]));
}

#[test]
fn a_first_row_that_fills_the_limit_is_refused() {
    let row = format!("1 2 3 4 #{}", "a".repeat((16 << 20) - 9));
    call("run --solver builtin --layout rows", row).code(2).stderr(contains("limit of 16 MB"));
}

#[test]
fn margins_rulers_and_labels_never_stand_in_for_a_row() {
    let grid = ".2......3......1";
    assert_eq!(outline(&format!(",,,\n{}", rows(grid, ",", "-"))), [grid]);
    for blank in ["_", "-"] {
        let table = map_lines(&rows(grid, " | ", blank), |_, row| format!("| {row} |"));
        assert_eq!(outline(&format!("| | | | |\n|---|---|---|---|\n{table}")), [grid]);
    }
    let open_end = format!("{}.........", &ESCARGOT[..72]);
    assert_eq!(outline(&format!("0,1,2,3,4,5,6,7,8\n{}", rows(&open_end, ",", "_"))), [&*open_end]);

    let without_last_row = |text: String| lines(&text.lines().take(8).collect::<Vec<_>>());
    let sparse = format!("1{0}2{0}3{0}", ".".repeat(26));
    let whole = rows(ESCARGOT, "", ".");
    let damaged = [
        format!(",,,,,,,,,\n{}", map_lines(&rows(&open_end, ",", ""), |_, row| format!(",{row}"))),
        format!(",,,,,,,,\n{}", without_last_row(rows(ESCARGOT, ",", "0"))),
        without_last_row(rows(&sparse, ",", "")),
        map_lines(&rows(ESCARGOT, ",", "0").repeat(2), |_, row| format!("{row},"))
            .split_inclusive('\n')
            .take(10)
            .collect(),
        "1,2,-,-\n-,-,1,-\n-,-,-,-\n-,-,-,1\n2,-,-,-\n".into(),
    ];
    for text in &damaged {
        assert_eq!(outline(text), ["invalid"], "{text}");
    }
    let uneven = format!("{}\n..7...3..\n{whole}", without_last_row(whole.clone()));
    assert_eq!(outline(&uneven), ["invalid", "invalid"]);
}

#[test]
fn a_line_that_lost_its_puzzle_is_no_title() {
    let zeros = ESCARGOT.replace('.', "0");
    assert_eq!(outline(&lines(&[&zeros, &zeros[..6], &zeros])), [ESCARGOT, "invalid", ESCARGOT]);
    assert_eq!(
        outline(&format!("id,quiz\n1,{zeros}\n2,\n3,{zeros}\n")),
        [ESCARGOT, "invalid", ESCARGOT]
    );
    builtin("", lines(&[ESCARGOT, &ESCARGOT[..64]]))
        .code(2)
        .stdout(lines(&[ESCARGOT_SOLVED, "invalid"]));
}

#[test]
fn a_sparse_row_of_letters_is_no_comment_or_header() {
    assert_eq!(outline("\t\tc\t\nb\t\t\t\n\t\t\td\na\t\t\t\n"), ["..3.2......41..."]);
    let grid = format!("P5.1{}K{}", ".".repeat(20), &sparse(5, 5)[25..]);
    assert_eq!(outline(&rows(&grid, "\t", "")), [&*grid]);
}

#[test]
fn a_line_of_dashes_is_an_empty_puzzle_only_if_the_size_is_stated() {
    for blank in ["-", "_", "+", "*"] {
        let (filler, neighbour) = (blank.repeat(81), ESCARGOT.replace('.', blank));
        let mixed = lines(&[&neighbour, &filler, &neighbour]);
        assert_eq!(outline(&mixed), [ESCARGOT, "invalid", ESCARGOT]);
        let stated = read_with(mixed, Shape::new(3, 3).ok(), None);
        assert_eq!(stated, [escargot(), puzzle(3, 3, &".".repeat(81)), escargot()]);
        assert_refused(&lines(&["Nothing yet", &filler]), "line");
    }
}
