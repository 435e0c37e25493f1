//! Files that whole suites run over: the repository's own few, and the public ones in `TOOLDESK_TEST_DATA`.
#![allow(dead_code, reason = "each suite uses a part")]

use std::path::{Path, PathBuf};

use tooldesk_core::json;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Corpus {
    Own,
    Public,
}

pub struct Sample {
    pub file: String,
    pub format: String,
    /// How many tools its manifest counts.
    pub count: usize,
    pub text: String,
}

/// Makes two tests of each function that takes a [`Corpus`]. The public one runs with `--include-ignored`.
macro_rules! test_on_each_corpus {
    ($($name:ident),* $(,)?) => {$(
        mod $name {
            #[test]
            fn own() {
                super::$name(super::Corpus::Own);
            }

            #[test]
            #[ignore = "needs TOOLDESK_TEST_DATA"]
            fn public() {
                super::$name(super::Corpus::Public);
            }
        }
    )*};
}
pub(crate) use test_on_each_corpus;

pub fn test_data(folder: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("TOOLDESK_TEST_DATA").expect("TOOLDESK_TEST_DATA names the test data")).join(folder)
}

impl Corpus {
    /// The files in these formats, or with none given all. There is at least one.
    pub fn samples(self, formats: &[&str]) -> Vec<Sample> {
        let folder = match self {
            Self::Own => Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../tests/corpus"),
            Self::Public => test_data("corpus"),
        };
        let read = |name: &str| json::decode(&std::fs::read(folder.join(name)).unwrap()).into_owned();
        let manifest = read("MANIFEST.tsv");
        let mut rows = manifest.lines().map(|line| line.split('\t').collect::<Vec<_>>());
        let count = rows.next().unwrap().iter().position(|heading| *heading == "expected tool count").unwrap();
        let sample = |row: Vec<&str>| Sample {
            file: row[0].to_owned(),
            format: row[1].to_owned(),
            count: row[count].parse().unwrap(),
            text: read(row[0]),
        };
        let samples: Vec<_> = rows.filter(|row| formats.is_empty() || formats.contains(&row[1])).map(sample).collect();
        assert!(!samples.is_empty(), "no {formats:?} in {}", folder.display());
        samples
    }
}
