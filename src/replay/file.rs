//! The header and the compression of a file, for Rust. The shim has its own, which keeps deflate out of the wasm and
//! works after a crash.

use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec_with_limit;

use super::{MAX_CONTENT_BYTES, malformed, refuse};
use crate::base::error::{Error, ErrorCode, Result};

const MAGIC: &[u8; 4] = b"MWRP";
const VERSION: u32 = 2;
const LEVEL: u8 = 6;

/// FNV-1a.
fn checksum(bytes: &[u8]) -> u32 {
    bytes.iter().fold(0x811c_9dc5, |hash, &byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

pub fn pack(content: &[u8]) -> Result<Vec<u8>> {
    if content.len() > MAX_CONTENT_BYTES {
        return Err(Error::new(ErrorCode::Limit, &["a replay holds at most 256 MB"]));
    }
    let checked = [&(content.len() as u32).to_le_bytes()[..], &compress_to_vec(content, LEVEL)].concat();
    Ok([MAGIC, &VERSION.to_le_bytes(), &checksum(&checked).to_le_bytes(), &checked[..]].concat())
}

pub fn unpack(file: &[u8]) -> Result<Vec<u8>> {
    if !file.starts_with(MAGIC) {
        return Err(refuse("does not start with MWRP"));
    }
    let [_, version, sum, length, ..] = *file.as_chunks().0 else { return Err(refuse("is cut short")) };
    let [version, sum, length] = [version, sum, length].map(u32::from_le_bytes);
    match version {
        VERSION => {}
        1 => return Err(refuse("has format 1, whose calls only JavaScript can make")),
        _ => return Err(refuse(&format!("has format {version}, and this miniwits reads format {VERSION}"))),
    }
    if sum != checksum(&file[12..]) {
        return Err(refuse("is damaged or cut short: its checksum is wrong"));
    }
    if length as usize > MAX_CONTENT_BYTES {
        return Err(refuse("holds over 256 MB"));
    }
    let content = decompress_to_vec_with_limit(&file[16..], length as usize).ok();
    content.filter(|content| content.len() == length as usize).ok_or_else(malformed)
}
