//! HTTP: who is answered, and for how long.
//!
//! One thread reads and routes every request. The work itself runs on other threads, and is
//! cancelled as soon as its page has gone.
//!
//! `harness lab` listens only on 127.0.0.1. The server also refuses a request whose `Host` or
//! `Origin` is not its own, so a tunnel must keep the number of the port.

use std::convert::Infallible;
use std::fmt::Display;
use std::io;
use std::net::TcpListener;
use std::sync::Arc;
use std::time::Duration;

use http_body_util::{BodyExt, Either, Full, Limited};
use hyper::body::{Bytes, Incoming};
use hyper::header::{self, HeaderName, HeaderValue};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Request, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};
use nqueens_search::Cancel;
use tokio::{runtime, task, time};

use crate::api::Lab;
use crate::download::{Download, download};
use crate::message::Refusal;
use crate::page;

/// This is far more than the largest board takes as a list of rows.
const MAX_REQUEST_BYTES: usize = 1 << 20;
/// The work on one request is cancelled after this time, because nobody waits longer for a page. A
/// sweep is many short requests, so it can run for any time.
const MAX_WORK: Duration = Duration::from_secs(60);
/// Further requests wait their turn. A browser opens about six connections to one server, so this
/// is enough for a page.
const MAX_AT_ONCE: usize = 8;
/// How often the server checks whether it has been cancelled. Ctrl-C then seems to act at once.
const POLL: Duration = Duration::from_millis(50);

const HEADERS: [(HeaderName, &str); 3] = [
    (header::CACHE_CONTROL, "no-store"),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'self'; img-src data:; style-src 'self' 'unsafe-inline'; frame-ancestors \
         'none'",
    ),
];

type Body = Either<Full<Bytes>, Download>;
type Response = hyper::Response<Body>;

/// A refusal, with the status that it is sent under.
struct Failure {
    status: StatusCode,
    refusal: Refusal,
}

impl Failure {
    fn new(status: StatusCode, cause: impl Display) -> Self {
        Self { status, refusal: Refusal::new(cause) }
    }

    fn into_response(self) -> Response {
        let mut response = whole_response("json", self.refusal.to_json());
        *response.status_mut() = self.status;
        response
    }
}

/// Answers on `listener` until `cancel` is raised.
pub fn serve(listener: TcpListener, lab: Lab, cancel: &Cancel) -> io::Result<()> {
    listener.set_nonblocking(true)?;
    let runtime = runtime::Builder::new_current_thread()
        .enable_all()
        .max_blocking_threads(MAX_AT_ONCE)
        .build()?;
    runtime.block_on(accept_connections(listener, Arc::new(lab), cancel))
}

async fn accept_connections(
    listener: TcpListener,
    lab: Arc<Lab>,
    cancel: &Cancel,
) -> io::Result<()> {
    let port = listener.local_addr()?.port();
    let listener = tokio::net::TcpListener::from_std(listener)?;
    while !cancel.is_cancelled() {
        let Ok(accepted) = time::timeout(POLL, listener.accept()).await else { continue };
        let Ok((stream, _)) = accepted else {
            // The cause, such as too many open files, passes with time.
            time::sleep(POLL).await;
            continue;
        };
        let lab = Arc::clone(&lab);
        let service = service_fn(move |request| respond(Arc::clone(&lab), port, request));
        let mut http = http1::Builder::new();
        http.timer(TokioTimer::new());
        task::spawn(http.serve_connection(TokioIo::new(stream), service));
    }
    Ok(())
}

async fn respond(
    lab: Arc<Lab>,
    port: u16,
    request: Request<Incoming>,
) -> Result<Response, Infallible> {
    let mut response = route(lab, port, request).await.unwrap_or_else(Failure::into_response);
    for (name, value) in HEADERS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    Ok(response)
}

async fn route(lab: Arc<Lab>, port: u16, request: Request<Incoming>) -> Result<Response, Failure> {
    if !is_from_own_page(&request, port) {
        let cause = format!("the lab answers only its own page, at http://127.0.0.1:{port}/");
        return Err(Failure::new(StatusCode::FORBIDDEN, cause));
    }
    let (head, body) = request.into_parts();
    let path = head.uri.path();
    let extension = path.rsplit_once('.').map_or("html", |(_, extension)| extension);
    if head.method == Method::GET
        && let Some(text) = page::file(path)
    {
        return Ok(whole_response(extension, text));
    }
    let segments: Vec<&str> = path.split('/').collect();
    match (head.method, segments.as_slice()) {
        (Method::GET, &["", "files", id, name]) => {
            let file = file_of_sweep(lab, id.to_owned(), name.to_owned()).await?;
            Ok(typed_response(extension, Either::Right(file)))
        }
        (Method::POST, &["", "api", name]) => {
            Ok(whole_response("json", answer(lab, name.to_owned(), body).await?))
        }
        _ => Err(Failure::new(StatusCode::NOT_FOUND, "the lab has no such page")),
    }
}

async fn file_of_sweep(lab: Arc<Lab>, id: String, name: String) -> Result<Download, Failure> {
    let write = work(move |_| lab.file(&id, &name)).await?;
    download(write).map_err(|error| Failure::new(StatusCode::SERVICE_UNAVAILABLE, error))
}

async fn answer(lab: Arc<Lab>, name: String, body: Incoming) -> Result<String, Failure> {
    let Ok(question) = Limited::new(body, MAX_REQUEST_BYTES).collect().await else {
        let cause = "this text is too long. The lab takes up to about a million characters";
        return Err(Failure::new(StatusCode::PAYLOAD_TOO_LARGE, cause));
    };
    let question = question.to_bytes();
    work(move |cancel| lab.answer(&name, &question, cancel)).await
}

/// Another site can make a browser send requests here, even under a host name of its own, but it
/// cannot forge these headers. It may link to the page.
fn is_from_own_page(request: &Request<Incoming>, port: u16) -> bool {
    let header = |name| request.headers().get(name).map(|value| value.to_str().unwrap_or_default());
    let host = header("host").unwrap_or_default();
    let (name, given_port) = host.split_once(':').unwrap_or((host, "80"));
    let is_own_host = ["127.0.0.1", "localhost"].contains(&name) && given_port.parse() == Ok(port);
    let is_own_origin =
        header("origin").is_none_or(|origin| origin.strip_prefix("http://") == Some(host));
    let is_own_site =
        header("sec-fetch-site").is_none_or(|site| ["same-origin", "none"].contains(&site));
    is_own_host && is_own_origin && (is_own_site || request.uri().path() == "/")
}

/// Runs `job` on another thread, and cancels it if it takes too long or its connection closes.
async fn work<T: Send + 'static>(
    job: impl FnOnce(&Cancel) -> Result<T, Refusal> + Send + 'static,
) -> Result<T, Failure> {
    struct CancelOnDrop(Cancel);

    impl Drop for CancelOnDrop {
        fn drop(&mut self) {
            self.0.cancel();
        }
    }

    let cancel = Cancel::new();
    let _guard = CancelOnDrop(cancel.clone());
    let worker = task::spawn_blocking(move || {
        // The page may have gone while this request waited for its turn.
        if cancel.is_cancelled() {
            Err(Refusal::new("the request was dropped"))
        } else {
            job(&cancel)
        }
    });
    match time::timeout(MAX_WORK, worker).await {
        Ok(Ok(result)) => {
            result.map_err(|refusal| Failure { status: StatusCode::BAD_REQUEST, refusal })
        }
        Ok(Err(panic)) => Err(Failure::new(StatusCode::INTERNAL_SERVER_ERROR, panic)),
        Err(_) => {
            let cause = "this takes more than the minute that the lab allows. Choose a smaller \
                         board, or set --max-steps";
            Err(Failure::new(StatusCode::SERVICE_UNAVAILABLE, cause))
        }
    }
}

fn whole_response(extension: &str, text: impl Into<Bytes>) -> Response {
    typed_response(extension, Either::Left(Full::new(text.into())))
}

fn typed_response(extension: &str, body: Body) -> Response {
    let kind = match extension {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "csv" => "text/csv; charset=utf-8",
        "json" => "application/json",
        _ => "text/plain; charset=utf-8",
    };
    let mut response = Response::new(body);
    response.headers_mut().insert(header::CONTENT_TYPE, HeaderValue::from_static(kind));
    response
}
