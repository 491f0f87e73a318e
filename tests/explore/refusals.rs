//! What the server will not do.

use crate::server::Server;

#[test]
fn only_plain_requests_from_its_own_page_are_answered() {
    let server = Server::start("maze");
    let own = "HTTP/1.1\nHost: 127.0.0.1:PORT";
    for (head, status, reason) in [
        (
            "GET / HTTP/1.1\nHost: localhost:PORT".into(),
            200,
            "gridreel",
        ),
        (
            format!("GET / {own}\nSec-Fetch-Site: cross-site"),
            200,
            "gridreel",
        ),
        (
            "GET / HTTP/1.1\nHost: other.invalid:PORT".into(),
            403,
            "Host",
        ),
        (
            "GET / HTTP/1.1\nHost: localhost.other.invalid:PORT".into(),
            403,
            "Host",
        ),
        ("GET / HTTP/1.1\nHost: 127.0.0.1".into(), 403, "Host"),
        ("GET / HTTP/1.1".into(), 403, "Host"),
        (format!("GET / {own}\nHost: other.invalid"), 403, "Host"),
        (
            format!("GET /world {own}\nSec-Fetch-Site: same-site"),
            403,
            "own page",
        ),
        (
            format!("GET /world {own}\nOrigin: http://other.invalid"),
            403,
            "own page",
        ),
        (format!("DELETE /world {own}"), 405, "GET"),
        (
            format!("POST /file {own}\nContent-Length: 9000000000"),
            413,
            "body",
        ),
        (
            format!("GET /tile?seed={} {own}", "7".repeat(9000)),
            414,
            "8 KiB",
        ),
        (
            format!("GET / {own}\nCookie: {}", "7".repeat(70_000)),
            431,
            "64 KiB",
        ),
        ("not a request".into(), 400, "Bad Request"),
    ] {
        let reply = server.send(&head);
        assert_eq!(reply.status, status, "{head:.80}");
        assert!(
            format!("{}{}", reply.head, reply.text()).contains(reason),
            "{head:.80}: {}",
            reply.text()
        );
    }
}

#[test]
fn malformed_and_oversized_requests_get_a_reason() {
    let (maze, fractal) = (Server::start("maze"), Server::start("fractal"));
    let long = format!("/scene?seed={}", "é".repeat(201).replace('é', "%C3%A9"));
    for (server, address, status, reason) in [
        (&maze, "/tile?level=4&x=0", 400, "`y` is missing"),
        (&maze, "/tile?level=4&x=0&y=0.5", 400, "y: "),
        (&maze, "/tile?level=4&x=0&y=0&y=1", 400, "twice"),
        (&maze, "/tile?level=8&x=0&y=0", 400, "from -92 to 7"),
        (
            &maze,
            "/tile?level=-2147483648&x=0&y=0",
            400,
            "from -92 to 7",
        ),
        (&maze, "/tile?level=-92&x=1&y=0", 400, "outside"),
        (
            &maze,
            "/tile?level=0&x=-170141183460469231731687303715884105728&y=0",
            400,
            "outside",
        ),
        (
            &maze,
            "/tile?level=4&x=0&y=0&fg=blurple",
            400,
            "not a colour",
        ),
        (&maze, "/scene?kind=cave", 400, "labyrinth"),
        (&maze, "/scene?seed=Random", 400, "name a seed"),
        (&maze, "/scene?seed=a%0D%0Ab", 400, "control character"),
        (&maze, &long, 400, "200 characters"),
        (&maze, "/scene?route=0,0:1e31,0", 422, "10^30"),
        (&maze, "/scene?step=3", 400, "not a setting"),
        (&maze, "/file?frame=9x9&solve=1", 400, "not a setting"),
        (&maze, "/file?frame=9x9&region=5x5", 400, "not a setting"),
        (&maze, "/place?cell=12", 400, "X,Y"),
        (&maze, "/file", 400, "`frame` is missing"),
        (&maze, "/file?frame=9x9&format=mp4", 400, "png, svg and pdf"),
        (
            &maze,
            "/file?frame=9x9&size=900000",
            422,
            "150,000,000 pixels",
        ),
        (
            &maze,
            "/file?frame=9x9&paper=90x90in",
            422,
            "150,000,000 pixels",
        ),
        (
            &maze,
            "/preview?frame=9000x9000&mode=solve",
            422,
            "16,777,216 cells",
        ),
        (
            &maze,
            "/preview?frame=9000x9000&shade=Distance",
            422,
            "16,777,216 cells",
        ),
        (
            &maze,
            "/preview?frame=9000x9000&shape=star",
            422,
            "16,777,216 cells",
        ),
        (&maze, "/file?frame=9x9&seen=1", 400, "from -99 to 0"),
        (&maze, "/file?frame=9x9&seen=-100", 400, "from -99 to 0"),
        (&maze, "/file?frame=9x9&difficulty=6", 400, "1 to 5"),
        (&maze, "/scene?theme=plaid", 400, "not a theme"),
        (&maze, "/file?frame=1e33x1e33", 422, "10^30"),
        (&fractal, "/tile?step=2&level=7&x=5&y=0", 400, "outside"),
        (&fractal, "/scene?step=18446744073709551615", 422, "limit"),
        (&fractal, "/file?step=2&frame=10x10%2B0%2B0", 400, "outside"),
        (
            &fractal,
            "/file?step=2&frame=3x3%2B0%2B0&mode=puzzle",
            400,
            "not a mode",
        ),
    ] {
        let reply = server.ask(address);
        assert_eq!(reply.status, status, "{address}: {}", reply.text());
        assert!(reply.text().contains(reason), "{address}: {}", reply.text());
        assert!(
            reply.head.contains("text/plain") && reply.head.contains("nosniff"),
            "{}",
            reply.head
        );
    }
}

#[test]
fn no_request_names_a_file_or_adds_an_option() {
    let (maze, fractal) = (Server::start("maze"), Server::start("fractal"));
    maze.sandbox.write("notes.txt", "mine");
    for address in [
        "/notes.txt",
        "/./notes.txt",
        "/main.js/../notes.txt",
        "/%2e/notes.txt",
    ] {
        assert_eq!(maze.ask(address).status, 404, "{address}");
    }
    for extra in [
        "output=a.png",
        "solution=a.png",
        "mode=solution=a.png",
        "kind=--solution=a.png",
        "paper=-oa.png",
    ] {
        assert_eq!(
            maze.ask(&format!("/file?frame=9x9&{extra}")).status,
            400,
            "{extra}"
        );
    }
    maze.sandbox.ok("maze --region 40x40 -o shape.png");
    for extra in ["shape=shape.png", "photo=shape.png", "font=notes.txt"] {
        let reply = maze.ask(&format!("/file?frame=90x90&{extra}"));
        assert!(
            reply.status == 400 && reply.text().contains(" here"),
            "{extra}: {}",
            reply.text()
        );
    }
    for extra in ["rules=notes.txt", "start=notes.txt"] {
        assert_eq!(
            fractal
                .ask(&format!("/file?step=2&frame=3x3%2B0%2B0&{extra}"))
                .status,
            400,
            "{extra}"
        );
    }
    maze.get("/file?frame=9x9&seed=--solution=a.png&title=-oa.png");
    assert_eq!(maze.sandbox.files(), ["notes.txt", "shape.png"]);
}
