//! Joins each language's translations into one text: those of `locales`, and each platform's own.

use std::{
    env, fs, io,
    path::{Path, PathBuf},
};

const LOCALES: &str = "../../../locales";
const PLATFORMS: &str = "../core/src/platforms";

fn entries(folder: impl AsRef<Path>) -> io::Result<Vec<PathBuf>> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed={LOCALES}\ncargo::rerun-if-changed={PLATFORMS}");
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets it"));
    for language in ["en", "ru"] {
        let name = format!("{language}.ftl");
        let of_platforms = entries(PLATFORMS)?.into_iter().map(|folder| folder.join(&name));
        let files = entries(Path::new(LOCALES).join(language))?.into_iter().chain(of_platforms);
        let fluent_files = files.filter(|path| path.is_file() && path.extension().is_some_and(|it| it == "ftl"));
        let texts = fluent_files.map(|path| Ok(format!("\n{}", fs::read_to_string(path)?)));
        fs::write(out.join(&name), texts.collect::<io::Result<String>>()?)?;
    }
    Ok(())
}
