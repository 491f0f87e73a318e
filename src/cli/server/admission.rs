//! Which requests are answered at all, and what every answer says to the browser.
//!
//! Any site that the user visits can aim requests at this machine. The Host check stops one that
//! has pointed its own name here, and the browser's word on where a request comes from stops the
//! rest.

use axum::extract::{Request, State};
use axum::http::{HeaderValue, Method, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

const LONGEST_ADDRESS: usize = 8 << 10;
/// Browsers send along the cookies of every other server on this machine.
const MOST_HEADER_BYTES: usize = 64 << 10;

const HEADERS: [(&str, &str); 6] = [
    ("allow", "GET,HEAD"),
    (
        "content-security-policy",
        "default-src 'self'; img-src 'self' blob:; base-uri 'none'; form-action 'none'; \
         frame-ancestors 'none'",
    ),
    ("cross-origin-resource-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("referrer-policy", "no-referrer"),
    // The next run on this port may show another rulebook.
    ("cache-control", "no-store"),
];

pub async fn admit(State(port): State<u16>, request: Request, next: Next) -> Response {
    let mut response = match objection(&request, port) {
        Some(refusal) => refusal.into_response(),
        None => next.run(request).await,
    };
    for (name, value) in HEADERS {
        response
            .headers_mut()
            .insert(name, HeaderValue::from_static(value));
    }
    response
}

fn objection(request: &Request, port: u16) -> Option<(StatusCode, &'static str)> {
    let (headers, uri) = (request.headers(), request.uri());
    let is_ours = |host: &str| {
        let (name, digits) = host.split_once(':').unwrap_or((host, "80"));
        (name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost"))
            && digits == port.to_string()
    };
    let text = |name: &str| {
        headers
            .get(name)
            .map(|value| value.to_str().unwrap_or_default())
    };
    let names_us = headers.get_all(header::HOST).iter().count() == 1
        && text("host").is_some_and(is_ours)
        && uri
            .authority()
            .is_none_or(|authority| is_ours(authority.as_str()));
    let is_foreign = text("sec-fetch-site")
        .is_some_and(|site| !matches!(site, "same-origin" | "none"))
        || text("origin")
            .is_some_and(|origin| !origin.strip_prefix("http://").is_some_and(is_ours));
    let address_length = uri
        .path_and_query()
        .map_or(0, |address| address.as_str().len());
    let header_bytes: usize = headers
        .iter()
        .map(|(name, value)| name.as_str().len() + value.len())
        .sum();
    let has_body = text("content-length").is_some_and(|length| length != "0")
        || text("transfer-encoding").is_some();
    let faults = [
        (
            !names_us,
            StatusCode::FORBIDDEN,
            "the Host is not this server's; use the address that gridreel printed",
        ),
        // A link from anywhere may open the page itself.
        (
            is_foreign && uri.path() != "/",
            StatusCode::FORBIDDEN,
            "only the explorer's own page may ask for this",
        ),
        (
            address_length > LONGEST_ADDRESS,
            StatusCode::URI_TOO_LONG,
            "the address is past the limit of 8 KiB",
        ),
        (
            header_bytes > MOST_HEADER_BYTES,
            StatusCode::REQUEST_HEADER_FIELDS_TOO_LARGE,
            "the headers are past the limit of 64 KiB",
        ),
        (
            has_body,
            StatusCode::PAYLOAD_TOO_LARGE,
            "no request here takes a body",
        ),
        (
            ![Method::GET, Method::HEAD].contains(request.method()),
            StatusCode::METHOD_NOT_ALLOWED,
            "only GET is answered",
        ),
    ];
    faults
        .into_iter()
        .find(|(found, ..)| *found)
        .map(|(_, status, reason)| (status, reason))
}
