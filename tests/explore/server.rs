//! A running explorer, and how it starts and stops.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Child;
use std::time::Duration;

use crate::common::Sandbox;

pub struct Server {
    pub sandbox: Sandbox,
    pub port: u16,
    child: Child,
}

pub struct Reply {
    pub status: u16,
    pub head: String,
    pub body: Vec<u8>,
}

impl Reply {
    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.body).into_owned()
    }
}

impl Server {
    pub fn start(arguments: &str) -> Self {
        Self::start_in(Sandbox::new(), arguments)
    }

    pub fn start_in(sandbox: Sandbox, arguments: &str) -> Self {
        let mut child = sandbox
            .command(&format!("explore {arguments} --no-open"))
            .spawn()
            .unwrap();
        let mut address = String::new();
        BufReader::new(child.stdout.as_mut().unwrap())
            .read_line(&mut address)
            .unwrap();
        let port = address
            .strip_prefix("http://127.0.0.1:")
            .and_then(|rest| rest.strip_suffix("/\n")?.parse().ok());
        Self {
            sandbox,
            port: port.unwrap_or_else(|| panic!("{arguments}: no address in {address:?}")),
            child,
        }
    }

    /// `head` is the request's lines, in which `PORT` stands for the server's.
    pub fn send(&self, head: &str) -> Reply {
        let mut stream = TcpStream::connect(("127.0.0.1", self.port)).unwrap();
        stream
            .set_read_timeout(Some(Duration::from_secs(60)))
            .unwrap();
        let head = head
            .replace("PORT", &self.port.to_string())
            .replace('\n', "\r\n");
        stream
            .write_all(format!("{head}\r\nConnection: close\r\n\r\n").as_bytes())
            .unwrap();
        let mut bytes = Vec::new();
        stream.read_to_end(&mut bytes).unwrap();
        let body = bytes.split_off(
            bytes
                .windows(4)
                .position(|four| four == b"\r\n\r\n")
                .unwrap()
                + 4,
        );
        let head = String::from_utf8(bytes).unwrap();
        Reply {
            status: head[9..12].parse().unwrap(),
            head,
            body,
        }
    }

    pub fn ask(&self, address: &str) -> Reply {
        self.send(&format!("GET {address} HTTP/1.1\nHost: 127.0.0.1:PORT"))
    }

    #[track_caller]
    pub fn get(&self, address: &str) -> Reply {
        let reply = self.ask(address);
        assert_eq!(reply.status, 200, "{address}: {}", reply.text());
        reply
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

#[test]
fn a_busy_port_is_named() {
    let server = Server::start("maze");
    let port = server.port.to_string();
    server.sandbox.fails(
        &format!("explore maze --no-open --port {port}"),
        1,
        &[&port, "already in use", "--port"],
    );
}

#[test]
fn bad_options_are_refused_before_serving() {
    let sandbox = Sandbox::new();
    sandbox.write("short.txt", "../.. => .../.../...\n");
    sandbox.fails(
        "explore maze --no-open --layout squares --corridors bushy",
        2,
        &["--corridors"],
    );
    sandbox.fails("explore maze --no-open --center 1e31,0", 1, &["10^30"]);
    sandbox.fails(
        &format!("explore maze --no-open --seed {}", "x".repeat(201)),
        2,
        &["seed", "200"],
    );
    sandbox.fails("explore fractal --no-open missing.txt", 1, &["missing.txt"]);
    sandbox.fails("explore fractal --no-open short.txt", 1, &["short.txt"]);
    sandbox.fails("explore fractal --no-open -n 500", 1, &["step 500"]);
}

#[test]
fn the_command_line_chooses_the_first_view() {
    let server = Server::start(
        "maze --seed=-a=b --kind loops --route -1,2:3,4 --center 1e24,-5 --fg teal --invert",
    );
    let world: serde_json::Value = serde_json::from_slice(&server.get("/world").body).unwrap();
    let expected = serde_json::json!({
        "seed": "-a=b", "kind": "loops", "route": "-1,2:3,4", "at": "1000000000000000000000000,-5",
        "fg": "ffffff", "bg": "008080",
    });
    assert_eq!(world["start"], expected);
}

#[cfg(unix)]
#[test]
fn a_signal_ends_it_in_the_middle_of_a_download() {
    let mut server = Server::start("maze -q");
    let mut stream = TcpStream::connect(("127.0.0.1", server.port)).unwrap();
    let request = "GET /file?frame=1000000x1000000%2B0%2B0&size=12000 HTTP/1.1\r\nHost: localhost";
    write!(stream, "{request}:{}\r\n\r\n", server.port).unwrap();
    server.get("/world");
    let signal = format!("kill -TERM {}", server.child.id());
    assert!(
        std::process::Command::new("sh")
            .args(["-c", &signal])
            .status()
            .unwrap()
            .success()
    );
    assert_eq!(server.child.wait().unwrap().code(), Some(0));
    assert_eq!(
        stream.read(&mut [0]).unwrap_or(0),
        0,
        "it finished the download first"
    );
    assert_eq!(
        std::io::read_to_string(server.child.stderr.take().unwrap()).unwrap(),
        ""
    );
}
