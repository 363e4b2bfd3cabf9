//! Writes the man pages and shell completions into a `share` directory, for `make install`.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use clap::{Command, ValueHint};
use clap_complete::Shell;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};

fn main() -> io::Result<()> {
    let share = env::args_os().nth(1).map(PathBuf::from);
    write_all(&share.ok_or_else(|| io::Error::other("usage: manuals DIRECTORY"))?)
}

pub fn write_all(share: &Path) -> io::Result<()> {
    let directory = |name| fs::create_dir_all(share.join(name)).map(|()| share.join(name));
    for command in sudoku_dimacs::cli::commands() {
        let name = command.get_name().to_owned();
        let mut command = with_file_hints(command).disable_help_subcommand(true);
        command.build();
        for page in command.get_subcommands().filter(|sub| !sub.is_hide_set()).chain([&command]) {
            write_man_page(page, &directory("man/man1")?)?;
        }
        let completions = [
            (Shell::Bash, directory("bash-completion/completions")?.join(&name)),
            (Shell::Zsh, directory("zsh/site-functions")?.join(format!("_{name}"))),
            (Shell::Fish, directory("fish/vendor_completions.d")?.join(format!("{name}.fish"))),
        ];
        for (shell, path) in completions {
            fs::write(path, completion(shell, &mut command, &name))?;
        }
    }
    Ok(())
}

/// Only under this hint does bash end a directory in a slash, and keep a name with spaces whole.
fn with_file_hints(command: Command) -> Command {
    command.mut_subcommands(with_file_hints).mut_args(|arg| match arg.get_value_hint() {
        ValueHint::AnyPath => arg.value_hint(ValueHint::FilePath),
        _ => arg,
    })
}

fn completion(shell: Shell, command: &mut Command, name: &str) -> String {
    let mut script = Vec::new();
    clap_complete::generate(shell, command, name, &mut script);
    // clap_complete 4.6 spells a hyphen in the command's name in two ways in its bash script, which
    // then finds no subcommand.
    let (wrong, right) = (name.replace('-', "__subcmd__"), name.replace('-', "__"));
    String::from_utf8_lossy(&script).replace(&wrong, &right)
}

/// Each paragraph below the help, such as `Examples:`, becomes a section whose lines stay as they
/// are, so that they can be pasted.
fn write_man_page(command: &Command, directory: &Path) -> io::Result<()> {
    let man = Man::new(command.clone().after_help(None::<&str>).after_long_help(None::<&str>));
    let mut page = b".nh\n".to_vec();
    man.render(&mut page)?;
    let epilogue = command.get_after_long_help().or(command.get_after_help());
    let epilogue = epilogue.cloned().unwrap_or_default();
    let mut sections = Roff::new();
    for paragraph in epilogue.to_string().split_terminator("\n\n") {
        let Some((heading, body)) = paragraph.split_once(":\n") else {
            sections.control("SH", ["NOTES"]).text([roman(paragraph)]);
            continue;
        };
        sections.control("SH", [&*heading.to_uppercase()]).control("nf", []);
        for line in body.lines() {
            sections.text([roman(line.trim_start())]);
        }
        sections.control("fi", []);
    }
    sections.to_writer(&mut page)?;
    fs::write(directory.join(man.get_filename()), page)
}
