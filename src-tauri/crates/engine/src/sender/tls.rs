//! TLS with the system's roots and the user's own.

use std::sync::{Arc, OnceLock};

use rustls::{
    ClientConfig, DigitallySignedStruct, Error, SignatureScheme,
    client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier},
    crypto::{CryptoProvider, verify_tls13_signature_with_raw_key},
    pki_types::{CertificateDer, ServerName, UnixTime, pem::PemObject},
};
use rustls_platform_verifier::Verifier;
use tooldesk_core::message;

use super::trusted;

/// The certificates in a PEM text, of which there must be at least one.
pub fn parse_certificates(pem: &str) -> tooldesk_core::Result<Vec<CertificateDer<'static>>> {
    let certificates: Option<Vec<_>> = CertificateDer::pem_slice_iter(pem.as_bytes()).map(Result::ok).collect();
    let usable = |certificate: &CertificateDer| rustls::RootCertStore::empty().add(certificate.clone()).is_ok();
    Ok(certificates.filter(|all| !all.is_empty() && all.iter().all(usable)).ok_or(message!("send-ca-invalid"))?)
}

pub fn config(extra_roots: Vec<CertificateDer<'static>>) -> ClientConfig {
    #[expect(deprecated, reason = "the other provider adds a C build of minutes, and seeds slowly at each start")]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    let verifier = LazyVerifier { provider: provider.clone(), extra_roots, system: OnceLock::new() };
    ClientConfig::builder_with_provider(provider)
        .with_safe_default_protocol_versions()
        .expect("ring supports the default versions")
        .dangerous()
        .with_custom_certificate_verifier(Arc::new(verifier))
        .with_no_client_auth()
}

/// The system's verifier, made at the first handshake: reading the roots takes longer than a whole local call.
#[derive(Debug)]
struct LazyVerifier {
    provider: Arc<CryptoProvider>,
    extra_roots: Vec<CertificateDer<'static>>,
    system: OnceLock<Result<Verifier, Error>>,
}

impl LazyVerifier {
    fn is_added(&self, certificate: &CertificateDer) -> bool {
        self.extra_roots.iter().any(|added| added == certificate)
    }

    fn system(&self) -> Result<&Verifier, Error> {
        let make = || Verifier::new_with_extra_roots(self.extra_roots.clone(), self.provider.clone());
        self.system.get_or_init(make).as_ref().map_err(Clone::clone)
    }
}

impl ServerCertVerifier for LazyVerifier {
    fn verify_server_cert(
        &self,
        end_entity: &CertificateDer<'_>,
        intermediates: &[CertificateDer<'_>],
        server_name: &ServerName<'_>,
        ocsp_response: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        if self.is_added(end_entity) {
            return trusted::verify(end_entity, server_name, now).map(|()| ServerCertVerified::assertion());
        }
        self.system()?.verify_server_cert(end_entity, intermediates, server_name, ocsp_response, now)
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        if self.is_added(certificate) {
            let algorithms = &self.provider.signature_verification_algorithms;
            return trusted::verify_tls12_signature(message, certificate, signature, algorithms);
        }
        self.system()?.verify_tls12_signature(message, certificate, signature)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        // By its bare key, since LibreSSL's certificates are of a version that the verifier does not read.
        if self.is_added(certificate) {
            let (key, algorithms) =
                (trusted::public_key(certificate)?, &self.provider.signature_verification_algorithms);
            return verify_tls13_signature_with_raw_key(message, &key, signature, algorithms);
        }
        self.system()?.verify_tls13_signature(message, certificate, signature)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.provider.signature_verification_algorithms.supported_schemes()
    }
}
