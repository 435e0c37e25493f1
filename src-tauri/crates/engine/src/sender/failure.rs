//! Names the step at which a request failed.

use std::{error::Error, fmt, io, iter};

use rustls::CertificateError;
use tooldesk_core::{
    Message, limits, message,
    model::{FailedStep, Failure},
};
use url::{Position, Url};

use super::timing::StepTimes;

#[derive(Debug)]
pub enum ResolveError {
    Failed(io::Error),
    Refused,
}

impl fmt::Display for ResolveError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Failed(error) => error.fmt(formatter),
            Self::Refused => formatter.write_str("link-local address"),
        }
    }
}

impl Error for ResolveError {}

pub fn refused(url: &Url) -> Failure {
    Failure {
        step: FailedStep::Refused,
        message: message!("address-refused", host = url.host_str().unwrap_or_default()),
    }
}

pub fn timeout(seconds: u32, marks: &StepTimes) -> Failure {
    Failure {
        step: FailedStep::Timeout,
        message: message!("send-timeout", seconds = seconds, step = marks.current_step()),
    }
}

pub fn too_large() -> Failure {
    Failure {
        step: FailedStep::TooLarge,
        message: message!("send-too-large", limit = limits::REPLY_BYTES / limits::MIB),
    }
}

pub fn of(error: &reqwest::Error, url: &Url, proxy: Option<&str>) -> Failure {
    of_any(error, error.is_connect(), url, proxy)
}

/// Only the innermost cause is quoted: the outer ones repeat the URL, which may hold a key.
pub fn of_any(error: &dyn Error, is_connect: bool, url: &Url, proxy: Option<&str>) -> Failure {
    let host = &url[Position::BeforeHost..Position::AfterPort];
    let causes: Vec<_> = iter::successors(error.source(), |cause| inner(*cause)).collect();
    let cause = causes.last().map(ToString::to_string).unwrap_or_default();
    let tls = causes.iter().find_map(|cause| cause.downcast_ref::<rustls::Error>());
    // reqwest keeps the type of this error to itself.
    let at_proxy = causes.iter().any(|cause| cause.to_string().starts_with("failed to connect to proxy"));
    if let Some(proxy) = proxy.filter(|_| at_proxy) {
        let message = message!("send-proxy", proxy = proxy, host = host, cause = cause);
        return Failure { step: FailedStep::Connect, message };
    }
    let (step, message) = match (causes.iter().find_map(|cause| cause.downcast_ref()), tls) {
        (Some(ResolveError::Refused), _) => return refused(url),
        (Some(ResolveError::Failed(_)), _) => {
            (FailedStep::Dns, message!("send-dns", host = url.host_str().unwrap_or(host)))
        }
        (_, Some(rustls::Error::InvalidCertificate(problem))) => (FailedStep::Tls, of_certificate(problem, url, host)),
        (_, Some(tls)) => (FailedStep::Tls, message!("send-tls", host = host, cause = tls)),
        _ if is_connect => (FailedStep::Connect, message!("send-connect", host = host, cause = cause)),
        _ => (FailedStep::Transfer, message!("send-transfer", host = host, cause = cause)),
    };
    Failure { step, message }
}

/// Adding a certificate mends only an unknown issuer, so the other faults have advice of their own.
fn of_certificate(problem: &CertificateError, url: &Url, host: &str) -> Message {
    use CertificateError::*;
    match problem {
        Expired | ExpiredContext { .. } => message!("send-certificate-expired", host = host),
        NotValidYet | NotValidYetContext { .. } => message!("send-certificate-early", host = host),
        NotValidForName | NotValidForNameContext { .. } => {
            message!("send-certificate-name", host = host, name = url.host_str().unwrap_or(host))
        }
        Other(other) => message!("send-certificate", host = host, cause = other),
        _ => message!("send-certificate", host = host, cause = problem),
    }
}

/// `io::Error::source` skips the error that it wraps.
fn inner<'e>(error: &'e (dyn Error + 'static)) -> Option<&'e (dyn Error + 'static)> {
    match error.downcast_ref::<io::Error>() {
        Some(wrapper) => wrapper.get_ref().map(|wrapped| wrapped as &dyn Error),
        None => error.source(),
    }
}
