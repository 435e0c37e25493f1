//! The backup file: a title line, a line with its key under the passphrase, then sealed chunks after their lengths.
//!
//! Each chunk is bound to both lines and to its own position, and an empty one ends the file. So no byte can be changed,
//! added, moved or cut off unnoticed.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write},
    path::Path,
};

use tooldesk_core::{Problem, ProblemKind, Result, message, model::Secret};
use zeroize::{Zeroize, Zeroizing};

use crate::{
    cipher::{CipherKey, WrappedKey},
    files,
    sql::json_text,
};

const TITLE: &str = tooldesk_core::formats::BACKUP_TITLE;
const FORMAT: u32 = 2;
const LONGEST_HEAD: u64 = 1024;

/// The file is the user's choice, so trouble with it is bad input and not a broken vault.
pub fn failure(path: &Path) -> impl Fn(io::Error) -> Problem {
    move |error| Problem { kind: ProblemKind::Input, ..files::failure(path)(error) }
}

struct Chunks {
    key: CipherKey,
    head: Vec<u8>,
    passed: u64,
}

impl Chunks {
    fn next_place(&mut self) -> Vec<u8> {
        self.passed += 1;
        [&self.head[..], &self.passed.to_be_bytes()].concat()
    }
}

pub struct ContainerWriter<'a> {
    file: &'a mut File,
    chunks: Chunks,
}

impl<'a> ContainerWriter<'a> {
    pub fn start(file: &'a mut File, passphrase: &Secret) -> io::Result<Self> {
        let key = CipherKey::random();
        let head = format!("{TITLE}{FORMAT}\n{}\n", json_text(&WrappedKey::new(&key, passphrase))).into_bytes();
        file.write_all(&head)?;
        Ok(Self { file, chunks: Chunks { key, head, passed: 0 } })
    }

    pub fn add(&mut self, chunk: &[u8]) -> io::Result<()> {
        let place = self.chunks.next_place();
        let sealed = self.chunks.key.seal(chunk, &place);
        self.file.write_all(&(sealed.len() as u64).to_be_bytes())?;
        self.file.write_all(&sealed)
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.add(&[])
    }
}

pub struct ContainerReader {
    pub format: u32,
    file: BufReader<File>,
    chunks: Chunks,
    /// One for all chunks, since wiping each would take as long as decrypting it.
    buffer: Zeroizing<Vec<u8>>,
}

impl ContainerReader {
    pub fn open(path: &Path, passphrase: &Secret) -> Result<Self> {
        let mut file = BufReader::new(File::open(path).map_err(failure(path))?);
        let (mut title, mut wrapped) = (Vec::new(), Vec::new());
        for line in [&mut title, &mut wrapped] {
            file.by_ref().take(LONGEST_HEAD).read_until(b'\n', line).map_err(failure(path))?;
        }
        let format = str::from_utf8(&title).ok().and_then(|title| title.strip_prefix(TITLE)?.trim_end().parse().ok());
        let format = match format {
            Some(format @ 1..=FORMAT) => format,
            Some(1..) => return Err(message!("vault-newer").into()),
            _ => return Err(message!("backup-not-a-backup", path = path.display()).into()),
        };
        let key = serde_json::from_slice::<WrappedKey>(&wrapped).map_err(|_| damaged())?.open(passphrase);
        let key = key.ok_or_else(|| Problem::from(message!("backup-passphrase-wrong")).in_field("passphrase"))?;
        let chunks = Chunks { key, head: [title, wrapped].concat(), passed: 0 };
        Ok(Self { format, file, chunks, buffer: Zeroizing::default() })
    }

    pub fn rewind(&mut self) -> Result<()> {
        self.chunks.passed = 0;
        self.file.seek(SeekFrom::Start(self.chunks.head.len() as u64)).map(drop).map_err(|_| damaged())
    }

    /// `None` at the proper end of the file.
    pub fn next_chunk(&mut self) -> Result<Option<&[u8]>> {
        let mut length = [0; 8];
        self.file.read_exact(&mut length).map_err(|_| damaged())?;
        let length = u64::from_be_bytes(length);
        // Growing would leave the last chunk behind unwiped.
        if length > self.buffer.capacity() as u64 {
            self.buffer.zeroize();
        }
        self.buffer.clear();
        let read = self.file.by_ref().take(length).read_to_end(&mut self.buffer).map_err(|_| damaged())?;
        let place = self.chunks.next_place();
        match self.chunks.key.unseal_in_place(&mut self.buffer, &place).filter(|_| read as u64 == length) {
            Some(chunk) if !chunk.is_empty() => Ok(Some(chunk)),
            Some(_) if self.file.fill_buf().is_ok_and(<[u8]>::is_empty) => Ok(None),
            _ => Err(damaged()),
        }
    }
}

pub fn damaged() -> Problem {
    message!("backup-damaged").into()
}
