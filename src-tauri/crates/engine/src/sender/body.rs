//! A reply's body with its content encodings undone. reqwest would pass on one that it does not know as if it were plain.

use std::{io, pin::Pin};

use async_compression::tokio::bufread::{BrotliDecoder, DeflateDecoder, GzipDecoder, ZlibDecoder, ZstdDecoder};
use bytes::Bytes;
use futures_util::TryStreamExt;
use tokio::io::{AsyncBufRead, AsyncBufReadExt, AsyncRead, BufReader};
use tokio_util::io::StreamReader;
use tooldesk_core::{
    message,
    model::{FailedStep, Failure},
};
use url::Url;

use super::failure;

const BUFFER_BYTES: usize = 64 * 1024;
/// Each has a window of its own in memory.
const MOST_ENCODINGS: usize = 2;

type Reader = Pin<Box<dyn AsyncBufRead + Send + Sync>>;

pub struct ReplyBody {
    reader: Reader,
    url: Url,
    /// In the order in which the server applied them.
    encodings: Vec<String>,
    /// How many of them `reader` undoes.
    undone: usize,
}

impl ReplyBody {
    pub fn of(response: reqwest::Response, encodings: Vec<String>) -> Self {
        Self {
            encodings,
            url: response.url().clone(),
            reader: Box::pin(StreamReader::new(response.bytes_stream().map_err(io::Error::other))),
            undone: 0,
        }
    }

    pub async fn chunk(&mut self) -> Result<Option<Bytes>, Failure> {
        self.add_decoders().await?;
        let chunk = self.reader.fill_buf().await.map(Bytes::copy_from_slice).map_err(|error| self.failure(&error))?;
        self.reader.consume(chunk.len());
        Ok(Some(chunk).filter(|chunk| !chunk.is_empty()))
    }

    /// It may be dropped at any `await`, and goes on from there the next time.
    async fn add_decoders(&mut self) -> Result<(), Failure> {
        while let Some(encoding) = self.encodings.iter().rev().nth(self.undone) {
            let first = self.reader.fill_buf().await.map(|bytes| bytes.first().copied());
            // A 204, or the reply to a HEAD, may name an encoding and have no body to decode.
            let Some(first) = first.map_err(|error| self.failure(&error))? else { break };
            let encoded = std::mem::replace(&mut self.reader, Box::pin(tokio::io::empty()));
            self.reader = decoder(encoding, first, encoded)
                .filter(|_| self.encodings.len() <= MOST_ENCODINGS)
                .ok_or_else(|| {
                    let message = message!("send-encoding-unknown", encoding = self.encodings.join(", "));
                    Failure { step: FailedStep::Decoding, message }
                })?;
            self.undone += 1;
        }
        Ok(())
    }

    fn failure(&self, error: &io::Error) -> Failure {
        match error.get_ref().and_then(|cause| cause.downcast_ref()) {
            Some(of_transfer) => failure::of(of_transfer, &self.url, None),
            None => Failure {
                step: FailedStep::Decoding,
                message: message!("send-encoding-broken", encoding = self.encodings.join(", "), cause = error),
            },
        }
    }
}

fn decoder(encoding: &str, first_byte: u8, encoded: Reader) -> Option<Reader> {
    fn buffered(decoder: impl AsyncRead + Send + Sync + 'static) -> Reader {
        Box::pin(BufReader::with_capacity(BUFFER_BYTES, decoder))
    }
    // A body may be several members one after another, and the first alone is not the reply.
    macro_rules! whole {
        ($decoder:ident) => {{
            let mut decoder = $decoder::new(encoded);
            decoder.multiple_members(true);
            buffered(decoder)
        }};
    }
    Some(match encoding {
        "gzip" | "x-gzip" => whole!(GzipDecoder),
        // The name covers two formats (RFC 9110, 8.4.1.2). Only zlib's header starts with its method, 8.
        "deflate" if first_byte & 0x0f == 8 => whole!(ZlibDecoder),
        "deflate" => whole!(DeflateDecoder),
        "br" => whole!(BrotliDecoder),
        "zstd" => whole!(ZstdDecoder),
        _ => return None,
    })
}
