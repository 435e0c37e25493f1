//! Holds the source to its layers and to one name for each type.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

use regex::Regex;

const CORE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src");

/// Each Rust file under `folder`, without its comments.
fn sources(folder: &Path) -> Vec<(PathBuf, String)> {
    let mut all = Vec::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            all.extend(sources(&path));
        } else if path.extension().is_some_and(|it| it == "rs") {
            let text = fs::read_to_string(&path).unwrap();
            all.push((path, Vec::from_iter(text.lines().filter(|it| !it.trim_start().starts_with("//"))).join("\n")));
        }
    }
    all
}

/// The first name of each path in `a::b` or `{a::b, c::{d, e}}`.
fn first_names(tree: &str) -> Vec<&str> {
    let mut starts = vec![0];
    let mut depth = 0;
    for (at, letter) in tree.char_indices() {
        depth += i32::from(letter == '{') - i32::from(letter == '}');
        match letter {
            _ if depth == 0 => break,
            '{' if at == 0 => starts[0] = 1,
            ',' if depth == 1 => starts.push(at + 1),
            _ => {}
        }
    }
    let is_outside = |letter: char| !letter.is_alphanumeric() && !"_*".contains(letter);
    let names = starts.into_iter().filter_map(|at| tree[at..].trim_start().split(is_outside).next());
    names.filter(|name| !name.is_empty()).collect()
}

fn module_of(path: &Path) -> String {
    path.strip_prefix(CORE).unwrap().with_extension("").iter().next().unwrap().to_str().unwrap().to_owned()
}

#[test]
fn a_module_imports_only_from_earlier_layers() {
    let (root, files): (Vec<_>, Vec<_>) = sources(CORE.as_ref()).into_iter().partition(|it| module_of(&it.0) == "lib");
    let root = &root[0].1;

    // What `crate::` can be followed by: a module, what the root re-exports, or an exported macro.
    let (mut layers, mut owners) = (BTreeMap::new(), BTreeMap::new());
    let declaration = Regex::new(r"(?m)^(?:pub )?mod (\w+);").unwrap();
    for (layer, group) in root.split("\n\n").enumerate() {
        layers.extend(declaration.captures_iter(group).map(|it| (it[1].to_owned(), layer)));
    }
    owners.extend(layers.keys().map(|module| (module.clone(), module.clone())));
    for export in Regex::new(r"pub use (\w+)::([^;]+);").unwrap().captures_iter(root) {
        owners.extend(first_names(&export[2]).into_iter().map(|name| (name.to_owned(), export[1].to_owned())));
    }
    let exported_macro = Regex::new(r"#\[macro_export\]\s*macro_rules! (\w+)").unwrap();
    for (path, text) in &files {
        owners.extend(exported_macro.captures_iter(text).map(|it| (it[1].to_owned(), module_of(path))));
    }

    let (start, mut wrong) = (Regex::new("crate::|(?:super::)+").unwrap(), Vec::new());
    for (path, text) in &files {
        let (module, file) = (module_of(path), path.strip_prefix(CORE).unwrap());
        let depth = file.iter().count() - usize::from(file.ends_with("mod.rs"));
        let unit_tests = text.find("mod tests {").unwrap_or(text.len());
        for found in start.find_iter(text) {
            let to_root = "super::".repeat(depth + usize::from(found.start() > unit_tests));
            if found.as_str() != "crate::" && found.as_str() != to_root {
                continue;
            }
            for name in first_names(&text[found.end()..]) {
                if !owners.get(name).is_some_and(|owner| *owner == module || layers[owner] < layers[&module]) {
                    wrong.push(format!("{} imports {name}", file.display()));
                }
            }
        }
    }
    assert!(wrong.is_empty(), "lib.rs puts these in the same layer or a later one:\n{}", wrong.join("\n"));
}

#[test]
fn a_type_has_one_name_and_shares_it_with_no_other() {
    let crates = ["core", "vault", "engine", "cli"].map(|name| format!("{CORE}/../../{name}/src"));
    let declaration = Regex::new(r"(?m)((?:^ *#\[[^\n]*\n)*)^ *(pub )?(?:struct|enum|trait|type) ([A-Z]\w*)").unwrap();
    let (mut places, mut wrong) = (BTreeMap::<_, Vec<_>>::new(), Vec::new());
    for (path, text) in crates.iter().flat_map(|folder| sources(folder.as_ref())) {
        for found in declaration.captures_iter(&text) {
            let (attributes, name) = (&found[1], found[3].to_owned());
            let is_in_typescript = attributes.contains("TS");
            if is_in_typescript && attributes.contains("rename =") {
                wrong.push(format!("{name} has another name in TypeScript"));
            }
            // Each command of the command line has its `Args`, and a `windows.rs` stands in for a `unix.rs`.
            if is_in_typescript || found.get(2).is_some() && name != "Args" && !path.ends_with("windows.rs") {
                places.entry(name).or_default().push(path.clone());
            }
        }
    }
    assert!(places.contains_key("Toolset") && places.contains_key("Desk"));
    wrong.extend(places.iter().filter(|(_, all)| all.len() > 1).map(|(name, all)| format!("{name} is in {all:?}")));
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
