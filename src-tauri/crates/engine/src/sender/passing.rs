//! Passes on someone else's request. reqwest would tidy its path, escape its query and add a header.

use bytes::Bytes;
use http::{HeaderMap, HeaderValue, Request, Response, Uri, header};
use http_body_util::{BodyExt, Full};
use hyper_rustls::{HttpsConnector, HttpsConnectorBuilder};
use hyper_util::{
    client::legacy::{self, connect::HttpConnector},
    rt::TokioExecutor,
};
use tooldesk_core::{
    limits, message,
    model::{FailedStep, Failure},
    wire::Reply,
};
use tower_layer::Layer;
use url::{Position, Url};

use super::{OpenReply, Sender, StepTimes, failure, timing};

pub(super) type Client =
    legacy::Client<timing::TimedConnect<HttpsConnector<HttpConnector<timing::Resolver>>>, Full<Bytes>>;

/// They are about one connection (RFC 9110, 7.6.1). The body has been read by now, so `Expect` is too.
const HOP_BY_HOP: [&str; 10] = [
    "connection",
    "keep-alive",
    "proxy-connection",
    "proxy-authenticate",
    "proxy-authorization",
    "te",
    "trailer",
    "transfer-encoding",
    "upgrade",
    "expect",
];

impl Sender {
    /// Only the path and query of the request's own target count. The answer's body is not decompressed.
    /// A large one is read on once its `turn` has come.
    pub async fn pass_on(
        &self,
        mut request: Request<Bytes>,
        origin: &Url,
        marks: &StepTimes,
        turn: impl Future<Output = ()>,
    ) -> Result<Response<Bytes>, Failure> {
        let (reach, proxy) = self.route(origin).await?;
        let unsendable = |cause: &dyn std::fmt::Display| Failure {
            step: FailedStep::Refused,
            message: message!("incoming-unsendable", cause = cause),
        };
        let host = &origin[Position::BeforeHost..Position::AfterPort];
        let target = request.uri().path_and_query().map_or("/", |target| target.as_str());
        let uri = Uri::builder().scheme(origin.scheme()).authority(host).path_and_query(target).build();
        (*request.uri_mut(), *request.version_mut()) =
            (uri.map_err(|cause| unsendable(&cause))?, http::Version::HTTP_11);
        drop_hop_by_hop(request.headers_mut());
        request.headers_mut().insert(header::HOST, HeaderValue::try_from(host).map_err(|cause| unsendable(&cause))?);

        let response: Response<reqwest::Body> = if let Some(proxy) = proxy {
            let sending = self.client(reach).execute(request.try_into().map_err(|_| unsendable(&"URL"))?);
            marks.scope(sending).await.map_err(|error| failure::of(&error, origin, Some(&proxy)))?.into()
        } else {
            let sent = marks.scope(self.passing_client().request(request.map(Full::new))).await;
            sent.map_err(|error| failure::of_any(&error, error.is_connect(), origin, None))?.map(reqwest::Body::wrap)
        };
        marks.head_arrived();
        let ((mut head, mut body), mut bytes) = (response.into_parts(), Vec::new());
        let mut turn = Some(turn);
        while let Some(frame) = body.frame().await {
            let chunk = frame.map_err(|error| failure::of(&error, origin, None))?.into_data().unwrap_or_default();
            if bytes.len() + chunk.len() > limits::REPLY_BYTES {
                return Err(failure::too_large());
            }
            if let Some(turn) = turn.take_if(|_| bytes.len() + chunk.len() > limits::INCOMING_SMALL_ANSWER_BYTES) {
                turn.await;
            }
            bytes.extend_from_slice(&chunk);
        }
        drop_hop_by_hop(&mut head.headers);
        Ok(Response::from_parts(head, bytes.into()))
    }

    fn passing_client(&self) -> &Client {
        self.0.passing.get_or_init(|| {
            let mut tcp = HttpConnector::new_with_resolver(timing::Resolver);
            tcp.enforce_http(false);
            tcp.set_nodelay(true);
            let tls = HttpsConnectorBuilder::new().with_tls_config(self.0.tls.clone()).https_or_http().enable_http1();
            let mut builder = legacy::Client::builder(TokioExecutor::new());
            builder.http1_preserve_header_case(true).http1_title_case_headers(true);
            builder.build(timing::ConnectLayer.layer(tls.wrap_connector(tcp)))
        })
    }
}

/// An answer that was passed on, as a platform reads it.
pub async fn read_answer(answer: Response<Bytes>, requested: String) -> Result<Reply, Failure> {
    let mut open_reply = OpenReply::of(answer.into(), requested, &StepTimes::start());
    while open_reply.chunk().await?.is_some() {}
    Ok(open_reply.reply)
}

fn drop_hop_by_hop(headers: &mut HeaderMap) {
    let listed = headers.get_all(header::CONNECTION).iter().filter_map(|value| value.to_str().ok());
    let listed: Vec<_> =
        listed.flat_map(|names| names.split(',')).map(|name| name.trim().to_ascii_lowercase()).collect();
    let is_hop = |name: &str| HOP_BY_HOP.contains(&name) || listed.iter().any(|listed| listed == name);
    // Removing one would change the order of the others.
    let kept = headers.iter().filter(|(name, _)| !is_hop(name.as_str()));
    *headers = kept.map(|(name, value)| (name.clone(), value.clone())).collect();
}
