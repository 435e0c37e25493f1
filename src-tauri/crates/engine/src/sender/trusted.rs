//! A server's own certificate, which the user has added as trusted.
//!
//! `openssl req -x509` marks one as an authority and names its host only in the common name. The web's rules refuse
//! both. curl takes such a certificate, and so does this.

use rustls::{
    CertificateError, DigitallySignedStruct, Error,
    client::{danger::HandshakeSignatureValid, verify_server_name},
    crypto::WebPkiSupportedAlgorithms,
    pki_types::{CertificateDer, ServerName, SubjectPublicKeyInfoDer, UnixTime},
    server::ParsedCertificate,
};
use x509_cert::{
    Certificate,
    der::{Decode, Encode, oid::db::rfc5280::ID_KP_SERVER_AUTH},
    ext::pkix::{ExtendedKeyUsage, SubjectAltName, name::GeneralName},
};

fn unreadable(_: x509_cert::der::Error) -> Error {
    CertificateError::BadEncoding.into()
}

/// Its dates, purpose and name. It needs no issuer, since it is trusted as it is.
pub fn verify(der: &CertificateDer, host: &ServerName, now: UnixTime) -> Result<(), Error> {
    let certificate = Certificate::from_der(der).map_err(unreadable)?;
    let fields = certificate.tbs_certificate();
    if now.as_secs() < fields.validity().not_before.to_unix_duration().as_secs() {
        return Err(CertificateError::NotValidYet.into());
    }
    if now.as_secs() > fields.validity().not_after.to_unix_duration().as_secs() {
        return Err(CertificateError::Expired.into());
    }
    let purposes = fields.get_extension::<ExtendedKeyUsage>().map_err(unreadable)?;
    if purposes.is_some_and(|(_, purposes)| !purposes.0.contains(&ID_KP_SERVER_AUTH)) {
        return Err(CertificateError::InvalidPurpose.into());
    }
    let names = fields.get_extension::<SubjectAltName>().map_err(unreadable)?;
    let is_host = |name: &GeneralName| matches!(name, GeneralName::DnsName(_) | GeneralName::IpAddress(_));
    if names.is_some_and(|(_, names)| names.0.iter().any(is_host)) {
        return verify_server_name(&ParsedCertificate::try_from(der)?, host);
    }
    match fields.subject().common_name().map_err(unreadable)? {
        Some(name) if covers(&name.value(), host) => Ok(()),
        _ => Err(CertificateError::NotValidForName.into()),
    }
}

pub fn public_key(der: &CertificateDer) -> Result<SubjectPublicKeyInfoDer<'static>, Error> {
    let key = Certificate::from_der(der).and_then(|it| it.tbs_certificate().subject_public_key_info().to_der());
    key.map(Into::into).map_err(unreadable)
}

/// By the bare key, which rustls offers only for TLS 1.3. Here a scheme does not name its curve, so it may be several.
pub fn verify_tls12_signature(
    message: &[u8],
    der: &CertificateDer,
    signed: &DigitallySignedStruct,
    supported: &WebPkiSupportedAlgorithms,
) -> Result<HandshakeSignatureValid, Error> {
    let certificate = Certificate::from_der(der).map_err(unreadable)?;
    let key = certificate.tbs_certificate().subject_public_key_info();
    let kind = key.algorithm.to_der().map_err(unreadable)?;
    let of_scheme = supported.mapping.iter().filter(|(scheme, _)| *scheme == signed.scheme);
    let mut of_key = of_scheme.flat_map(|(_, all)| *all).filter(|it| kind.ends_with(&it.public_key_alg_id()));
    let bytes = key.subject_public_key.raw_bytes();
    let is_valid = of_key.any(|it| it.verify_signature(bytes, message, signed.signature()).is_ok());
    is_valid.then(HandshakeSignatureValid::assertion).ok_or(CertificateError::BadSignature.into())
}

/// A wildcard stands for one label, under a domain of at least two.
fn covers(common_name: &str, host: &ServerName) -> bool {
    let name = host.to_str();
    let name = name.trim_end_matches('.');
    match (common_name.strip_prefix("*."), host) {
        (Some(domain), ServerName::DnsName(_)) => {
            domain.contains('.') && name.split_once('.').is_some_and(|(_, parent)| parent.eq_ignore_ascii_case(domain))
        }
        _ => common_name.eq_ignore_ascii_case(name),
    }
}
