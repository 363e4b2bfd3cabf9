//! The machine that a row was measured on.

use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Machine {
    pub host: String,
    pub system: String,
    pub cpu: Option<String>,
    pub cores: usize,
}

impl Machine {
    pub fn this_one() -> Self {
        let uname = rustix::system::uname();
        let [host, system, release, architecture] =
            [uname.nodename(), uname.sysname(), uname.release(), uname.machine()]
                .map(|text| text.to_string_lossy());
        let cpuinfo = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
        let cpu = cpuinfo.lines().find_map(|line| line.strip_prefix("model name")?.split_once(':'));
        Self {
            host: host.into(),
            system: format!("{system} {release} {architecture}"),
            cpu: cpu.map(|(_, name)| name.trim().into()),
            cores: std::thread::available_parallelism().map_or(1, usize::from),
        }
    }
}

impl fmt::Display for Machine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}, {} cores, {}",
            self.cpu.as_deref().unwrap_or("unknown CPU"),
            self.cores,
            self.system
        )
    }
}
