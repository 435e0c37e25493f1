//! Made-up answers of DNS, so that nothing is sent anywhere.

use std::{future, io};

use tooldesk_engine::sender::leads_to_refused_address;

#[tokio::test]
async fn a_name_is_screened_before_a_proxy_gets_it() {
    let found = |addresses: &[&str]| future::ready(Ok(addresses.iter().map(|it| it.parse().unwrap()).collect()));
    assert!(leads_to_refused_address(found(&["192.0.2.1:0", "169.254.0.1:0"])).await);
    assert!(leads_to_refused_address(found(&["[fe80::1]:0"])).await);
    assert!(!leads_to_refused_address(found(&["192.0.2.1:0"])).await);
    assert!(!leads_to_refused_address(future::ready(Err(io::ErrorKind::NotFound.into()))).await);
    assert!(!leads_to_refused_address(future::pending()).await);
}
