//! The machine on which a run took place.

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
        let system = uname.sysname().to_string_lossy();
        let release = uname.release().to_string_lossy();
        let architecture = uname.machine().to_string_lossy();
        Self {
            host: uname.nodename().to_string_lossy().into(),
            system: format!("{system} {release} {architecture}"),
            cpu: cpu_model(),
            cores: std::thread::available_parallelism().map_or(1, usize::from),
        }
    }
}

/// From a line of `/proc/cpuinfo` such as `model name : AMD EPYC`.
fn cpu_model() -> Option<String> {
    let cpuinfo = std::fs::read_to_string("/proc/cpuinfo").ok()?;
    let (_, model) =
        cpuinfo.lines().find_map(|line| line.strip_prefix("model name")?.split_once(':'))?;
    Some(model.trim().into())
}

impl fmt::Display for Machine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cpu = self.cpu.as_deref().unwrap_or("unknown CPU");
        write!(f, "{cpu}, {} cores, {}", self.cores, self.system)
    }
}
