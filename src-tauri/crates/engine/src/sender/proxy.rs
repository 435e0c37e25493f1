//! Which proxy a request goes through: the variables' or, on macOS and Windows, the system's.

use std::{env, io, net::SocketAddr, time::Duration};

use hyper_util::client::proxy::matcher::Matcher;
use tooldesk_core::wire::address::Reach;
use url::Url;

/// Behind a proxy there may be no DNS to answer at all.
const LOOK_UP_WITHIN: Duration = Duration::from_secs(1);

/// The same settings that the HTTP client reads.
#[derive(Debug)]
pub struct Proxies(Matcher);

impl Proxies {
    pub fn read() -> Self {
        Self(Matcher::from_system())
    }

    /// The proxy's host and port. Its address may also hold a password, which is left out.
    pub fn of(&self, url: &Url) -> Option<String> {
        let proxy = self.0.intercept(&url.origin().ascii_serialization().parse().ok()?)?;
        proxy.uri().authority()?.as_str().rsplit('@').next().map(str::to_owned)
    }

    /// A variable that asks for a proxy for this URL but names none. The client would pass over it and go direct.
    pub fn unusable_variable(url: &Url) -> Option<String> {
        let exceptions = variable("NO_PROXY").map(|(_, hosts)| hosts).unwrap_or_default();
        Self(Matcher::builder().all("proxy").no(exceptions).build_lossy()).of(url)?;
        let set = [if url.scheme() == "https" { "HTTPS_PROXY" } else { "HTTP_PROXY" }, "ALL_PROXY"].map(variable);
        let (name, address) = set.into_iter().flatten().find(|(_, address)| !address.is_empty())?;
        Matcher::builder().all(address).build_strict().is_err().then_some(name)
    }
}

/// In upper case or else in lower, with the name that it has.
fn variable(name: &str) -> Option<(String, String)> {
    [name.to_owned(), name.to_lowercase()].into_iter().find_map(|name| Some((name.clone(), env::var(name).ok()?)))
}

/// A proxy looks names up by itself, out of the resolver's sight. So a name is also looked up here, and one that only the
/// proxy knows is left to it.
pub async fn leads_to_refused_address(look_up: impl Future<Output = io::Result<Vec<SocketAddr>>>) -> bool {
    let Ok(Ok(found)) = tokio::time::timeout(LOOK_UP_WITHIN, look_up).await else { return false };
    found.iter().any(|address| Reach::of_address(address.ip()) == Reach::Refused)
}

#[cfg(test)]
mod tests {
    use std::future;

    use super::*;

    /// With made-up answers of DNS, so that nothing is sent anywhere.
    #[tokio::test]
    async fn a_name_is_screened_before_a_proxy_gets_it() {
        let found = |addresses: &[&str]| future::ready(Ok(addresses.iter().map(|it| it.parse().unwrap()).collect()));
        assert!(leads_to_refused_address(found(&["192.0.2.1:0", "169.254.0.1:0"])).await);
        assert!(leads_to_refused_address(found(&["[fe80::1]:0"])).await);
        assert!(!leads_to_refused_address(found(&["192.0.2.1:0"])).await);
        assert!(!leads_to_refused_address(future::ready(Err(io::ErrorKind::NotFound.into()))).await);
        assert!(!leads_to_refused_address(future::pending()).await);
    }
}
