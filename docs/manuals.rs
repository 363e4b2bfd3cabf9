//! Writes the man pages and shell completions into a `share` directory, for `make install`.

use std::path::PathBuf;
use std::{env, fs, io};

use clap_complete::Shell;

fn main() -> io::Result<()> {
    let share = env::args_os().nth(1).map(PathBuf::from);
    let share = share.ok_or_else(|| io::Error::other("usage: manuals DIRECTORY"))?;
    let directory = |name| fs::create_dir_all(share.join(name)).map(|()| share.join(name));
    for mut command in sudoku_dimacs::cli::commands() {
        let name = command.get_name().to_owned();
        clap_mangen::generate_to(command.clone(), directory("man/man1")?)?;
        let completions = [
            (Shell::Bash, directory("bash-completion/completions")?.join(&name)),
            (Shell::Zsh, directory("zsh/site-functions")?.join(format!("_{name}"))),
            (Shell::Fish, directory("fish/vendor_completions.d")?.join(format!("{name}.fish"))),
        ];
        for (shell, path) in completions {
            clap_complete::generate(shell, &mut command, &name, &mut fs::File::create(path)?);
        }
    }
    Ok(())
}
