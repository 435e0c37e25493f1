//! Keys, and AES-256-GCM under them.

use aes_gcm::{
    Aes256Gcm,
    aead::{Aead, AeadInOut, KeyInit, Payload},
};
use argon2::{Algorithm, Argon2, Params, Version};
use serde::{Deserialize, Serialize};
use tooldesk_core::model::Secret;
use zeroize::Zeroizing;

const NONCE_BYTES: usize = 12;
const TAG_BYTES: usize = 16;

pub fn random<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("the system has a random source");
    bytes
}

pub fn random_name() -> String {
    hex::encode(random::<12>())
}

#[derive(Clone)]
pub struct CipherKey(Zeroizing<[u8; 32]>);

impl CipherKey {
    pub fn random() -> Self {
        Self(random().into())
    }

    pub fn from_hex(text: &str) -> Option<Self> {
        let mut key = Zeroizing::new([0; 32]);
        hex::decode_to_slice(text, key.as_mut()).ok().map(|()| Self(key))
    }

    pub fn to_hex(&self) -> Zeroizing<String> {
        hex::encode(self.0.as_ref()).into()
    }

    /// The key for sealing, so that SQLCipher's key serves no second cipher. A random key needs no stretching.
    pub fn for_sealing(&self) -> Self {
        let params = Params::new(Params::MIN_M_COST, 1, 1, None).expect("the least costs are valid");
        Self::derive(self.0.as_ref(), b"tooldesk sealing", params).expect("the salt is long enough")
    }

    fn derive(input: &[u8], salt: &[u8], params: Params) -> Option<Self> {
        let mut key = Zeroizing::new([0; 32]);
        Argon2::new(Algorithm::Argon2id, Version::V0x13, params).hash_password_into(input, salt, key.as_mut()).ok()?;
        Some(Self(key))
    }

    /// A fresh nonce, then the ciphertext. It opens only with the same `place`.
    pub fn seal(&self, plain: &[u8], place: &[u8]) -> Vec<u8> {
        let nonce = random::<NONCE_BYTES>();
        let sealed = self.cipher().encrypt(&nonce.into(), Payload { msg: plain, aad: place });
        [&nonce[..], &sealed.expect("the text is under GCM's 64 GiB")].concat()
    }

    pub fn unseal(&self, sealed: &[u8], place: &[u8]) -> Option<Zeroizing<Vec<u8>>> {
        self.unseal_in_place(&mut Zeroizing::new(sealed.to_vec()), place).map(|plain| Zeroizing::new(plain.to_vec()))
    }

    pub fn unseal_in_place<'a>(&self, sealed: &'a mut [u8], place: &[u8]) -> Option<&'a [u8]> {
        let (nonce, rest) = sealed.split_first_chunk_mut::<NONCE_BYTES>()?;
        let (text, tag) = rest.split_last_chunk_mut::<TAG_BYTES>()?;
        self.cipher().decrypt_inout_detached((&*nonce).into(), place, (&mut *text).into(), (&*tag).into()).ok()?;
        Some(text)
    }

    fn cipher(&self) -> Aes256Gcm {
        Aes256Gcm::new((&*self.0).into())
    }
}

/// A key under a passphrase that Argon2id has stretched.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WrappedKey {
    memory_kib: u32,
    passes: u32,
    #[serde(with = "Hex")]
    salt: Vec<u8>,
    #[serde(with = "Hex")]
    sealed: Vec<u8>,
}

impl WrappedKey {
    const PLACE: &[u8] = b"wrapped key";
    /// A file names its own costs, so a damaged one could otherwise ask for any amount of work.
    const MOST_MEMORY_KIB: u32 = 512 * 1024;
    const MOST_PASSES: u32 = 16;

    /// The memory and passes are those of RFC 9106's second recommendation.
    pub fn new(key: &CipherKey, passphrase: &Secret) -> Self {
        let mut wrapped = Self { memory_kib: 64 * 1024, passes: 3, salt: random::<16>().into(), sealed: Vec::new() };
        let wrapper = wrapped.stretch(passphrase).expect("our own costs are valid");
        wrapped.sealed = wrapper.seal(key.to_hex().as_bytes(), Self::PLACE);
        wrapped
    }

    pub fn open(&self, passphrase: &Secret) -> Option<CipherKey> {
        let text = self.stretch(passphrase)?.unseal(&self.sealed, Self::PLACE)?;
        CipherKey::from_hex(str::from_utf8(&text).ok()?)
    }

    fn stretch(&self, passphrase: &Secret) -> Option<CipherKey> {
        if self.memory_kib > Self::MOST_MEMORY_KIB || self.passes > Self::MOST_PASSES {
            return None;
        }
        CipherKey::derive(
            passphrase.expose().as_bytes(),
            &self.salt,
            Params::new(self.memory_kib, self.passes, 1, None).ok()?,
        )
    }
}

/// Bytes as hex text in JSON.
pub struct Hex;

impl Hex {
    pub fn serialize<S: serde::Serializer>(bytes: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&hex::encode(bytes))
    }

    pub fn deserialize<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Vec<u8>, D::Error> {
        hex::decode(String::deserialize(deserializer)?).map_err(serde::de::Error::custom)
    }
}
