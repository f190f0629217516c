//! Writes the generated sources into the folder given as the argument.

fn main() -> std::io::Result<()> {
    let folder = std::path::PathBuf::from(std::env::args().nth(1).expect("usage: codegen FOLDER"));
    std::fs::create_dir_all(&folder)?;
    miniwits::codegen::files().into_iter().try_for_each(|(name, text)| std::fs::write(folder.join(name), text))
}
