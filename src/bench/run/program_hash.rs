//! The hash by which a comparison notices that a solver or an encoder has changed.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use sha2::{Digest, Sha256};

use crate::bench::store::hex;

/// The SHA-256 of the program and then of any file among its arguments, such as a script or a jar.
pub(super) fn program_hash(program: &Path, args: &[String]) -> io::Result<String> {
    let files = args.iter().map(Path::new).filter(|arg| arg.is_file() && !arg.starts_with("/dev"));
    let mut digest = Sha256::new();
    let mut buffer = [0; 1 << 14];
    for path in [program].into_iter().chain(files) {
        let mut file = File::open(path)?;
        while let length @ 1.. = file.read(&mut buffer)? {
            digest.update(&buffer[..length]);
        }
    }
    Ok(hex(digest))
}
