//! Ending the solvers after SIGKILL, which gives this process no chance to do so itself.
//!
//! One shell serves all calls. It is told through a pipe which process groups are running. The pipe
//! closes however we die, and the shell then kills those groups.

use std::io::{self, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};

use rustix::process::Pid;

/// Reads lines such as `+ 123` and `- 123`, which add a group to `live` and remove it. That list
/// has a space on both sides of each id.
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

pub(super) struct Guardian {
    shell: Child,
}

impl Guardian {
    pub fn start() -> io::Result<Self> {
        let shell = Command::new("/bin/sh")
            .args(["-c", SCRIPT])
            .env_clear()
            // In a group of its own, the shell survives a signal to our whole group.
            .process_group(0)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()?;
        Ok(Self { shell })
    }

    pub fn add(&self, group: Pid) {
        self.tell('+', group);
    }

    pub fn remove(&self, group: Pid) {
        self.tell('-', group);
    }

    fn tell(&self, change: char, group: Pid) {
        if let Some(mut pipe) = self.shell.stdin.as_ref() {
            // One write, so that the shell never sees half an id.
            let line = format!("{change} {}\n", group.as_raw_pid());
            let _ = pipe.write_all(line.as_bytes());
        }
    }

    /// Ends the shell without its killing anything, and leaves no zombie.
    pub fn dismiss(mut self) {
        let _ = self.shell.kill();
        let _ = self.shell.wait();
    }
}
