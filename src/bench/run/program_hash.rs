//! The hash by which a comparison notices that a solver or an encoder has changed.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

use crate::bench::store::hex;

/// The program, and then any file among its arguments, such as a script or a jar.
pub(super) fn program_files(program: &Path, args: &[String]) -> Vec<PathBuf> {
    let files = args.iter().map(Path::new).filter(|arg| arg.is_file() && !arg.starts_with("/dev"));
    [program].into_iter().chain(files).map(PathBuf::from).collect()
}

/// The SHA-256 of the files, one after another.
pub(super) fn program_hash(files: &[PathBuf]) -> io::Result<String> {
    let mut digest = Sha256::new();
    let mut buffer = [0; 1 << 14];
    for path in files {
        let mut file = File::open(path)?;
        while let length @ 1.. = file.read(&mut buffer)? {
            digest.update(&buffer[..length]);
        }
    }
    Ok(hex(digest))
}
