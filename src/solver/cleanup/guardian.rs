//! Ending the solvers after SIGKILL, which gives this process no chance to do so itself.
//!
//! One shell serves all calls. It is told through a pipe which process groups are running. The pipe
//! closes however we die, and the shell then kills those groups.

use std::io::{self, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};

use rustix::process::Pid;

/// `live` holds the ids with a space on both sides of each.
const SCRIPT: &str = r#"
live=' '
while read -r change id; do
    case $change$live in
        +*) live="$live$id " ;;
        -*" $id "*) live="${live%% $id *} ${live#* $id }" ;;
    esac
done
for id in $live; do kill -s KILL -- "-$id"; done
"#;

pub(super) struct Guardian(Child);

impl Guardian {
    pub fn start() -> io::Result<Self> {
        let mut shell = Command::new("/bin/sh");
        // In a group of its own, it survives a signal to our whole group.
        shell.args(["-c", SCRIPT]).env_clear().process_group(0);
        shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().map(Self)
    }

    pub fn add(&self, group: Pid) {
        self.tell('+', group);
    }

    pub fn remove(&self, group: Pid) {
        self.tell('-', group);
    }

    fn tell(&self, change: char, group: Pid) {
        if let Some(mut pipe) = self.0.stdin.as_ref() {
            // One write, so that the shell never sees half an id.
            let _ = pipe.write_all(format!("{change} {}\n", group.as_raw_pid()).as_bytes());
        }
    }

    /// Ends the shell without its killing anything, and leaves no zombie.
    pub fn dismiss(mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
