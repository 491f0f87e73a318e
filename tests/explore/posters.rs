//! A download is what its command writes.

use crate::common::{Sandbox, decode_png};
use crate::server::Server;

/// Runs the command for `query`, compares its file with the download, and gives the command.
#[track_caller]
fn compare(server: &Server, query: &str) -> String {
    let query = query.replace('+', "%2B");
    let plan: serde_json::Value =
        serde_json::from_slice(&server.get(&format!("/command?{query}")).body).unwrap();
    let command = plan["command"].as_str().unwrap();
    server
        .sandbox
        .ok(command.strip_prefix("gridreel ").unwrap());
    let (download, name) = (
        server.get(&format!("/file?{query}")),
        command.rsplit(' ').next().unwrap(),
    );
    assert!(download.body == server.sandbox.read(name), "{command}");
    assert!(
        download
            .head
            .contains(&format!("attachment; filename=\"{name}\"\r\n")),
        "{}",
        download.head
    );
    let preview = decode_png(&server.get(&format!("/preview?{query}")).body);
    assert!(
        (800..=4096).contains(&preview.width().max(preview.height())),
        "{command}"
    );
    command.into()
}

#[test]
fn maze_downloads_equal_their_commands() {
    let server = Server::start("maze");
    for format in ["png", "svg", "pdf"] {
        for (query, mention) in [
            (
                "frame=30x20+1e24-5&palette=ocean",
                "maze --seed 0 --region 30x20+1000000000000000000000000-5 -o",
            ),
            (
                "frame=30x20-9-9&route=-1,-1:5,5&fg=112233&title=-x",
                "--route=-1,-1:5,5",
            ),
            (
                "frame=30x20-9-9&route=-1,-1:5,5&mode=puzzle&paper=A6&landscape=1",
                "--puzzle --region 30x20-9-9 --paper A6 --landscape",
            ),
            (
                "frame=30x20+0+0&mode=solve&shade=distance&palette=ocean&size=400",
                "--palette ocean",
            ),
            (
                "frame=9x9+1+1&mode=puzzle&kind=labyrinth",
                "--region 10x10+0+0",
            ),
            (
                "frame=20x30-9-9&mode=solve&kind=labyrinth&layout=squares",
                "--region 25x25-12-12",
            ),
            (
                "frame=1e20x1e20+0+0&palette=ocean&size=200",
                "--palette ocean",
            ),
        ] {
            let command = compare(&server, &format!("{query}&format={format}"));
            assert!(command.contains(mention), "{command}");
        }
    }
    assert!(
        compare(&server, "frame=9000x9000+0+0&paper=A6&palette=ocean").contains("--filter area")
    );
    assert!(compare(&server, "frame=2000x90+0+0&palette=ocean").contains("--scale 2"));
    assert!(compare(&server, "frame=9000x90+0+0").contains("--size 2048"));
}

#[test]
fn shapes_styles_and_maps_equal_their_commands() {
    let server = Server::start("maze");
    for format in ["png", "svg", "pdf"] {
        for (query, mention) in [
            (
                "frame=40x90&shape=heart&style=pipes&route=0,0:1,1",
                "--style pipes --shape heart --region 40x37-",
            ),
            (
                "frame=30x20&style=lines&size=200&theme=paper",
                "--theme paper",
            ),
            (
                "frame=12x9&mode=solve&difficulty=2&style=outline",
                "--difficulty 2 --solve",
            ),
            ("frame=9x9&text=-A&mode=puzzle", "--text=-A"),
            (
                "frame=90x60&seen=0&size=300&style=round&route=0,0:9,9&palette=ocean",
                "--map-scale 1 ",
            ),
            ("frame=5000x3000&paper=80x80mm", "--map-scale 8 "),
        ] {
            let command = compare(&server, &format!("{query}&format={format}"));
            assert!(command.contains(mention), "{command}");
        }
    }
}

#[test]
fn a_frame_that_was_fitted_to_a_shape_stays_as_it_is() {
    let server = Server::start("maze");
    let fitted = |query: &str, frame: &str| {
        let reply = server.get(&format!(
            "/command?{query}&frame={}",
            frame.replace('+', "%2B")
        ));
        serde_json::from_slice::<serde_json::Value>(&reply.body).unwrap()["region"]
            .as_str()
            .unwrap()
            .to_owned()
    };
    for query in [
        "shape=star",
        "shape=circle&kind=labyrinth",
        "text=Minotaur",
        "text=I&kind=labyrinth",
    ] {
        for frame in ["1x1+0+0", "41x35-20-17", "700x3+1e24+5", "333x777+1+1"] {
            let once = fitted(query, frame);
            assert_eq!(fitted(query, &once), once, "{query} in {frame}");
            server.get(&format!("/file?{query}&frame={}", once.replace('+', "%2B")));
        }
    }
}

#[test]
fn fractal_downloads_equal_their_commands() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "my rules.txt",
        include_str!("../../examples/rulebooks/noise.txt"),
    );
    let server = Server::start_in(sandbox, "fractal 'my rules.txt' --start #../.#./##. -n 100");
    for format in ["png", "svg", "pdf"] {
        let command = compare(
            &server,
            &format!("step=100&frame=60x40+1e15+7&bg=ffeecc&format={format}"),
        );
        assert!(
            command.starts_with("gridreel fractal 'my rules.txt' --start '#../.#./##.' -n 100 "),
            "{command}"
        );
    }
    assert!(compare(&server, "step=100&frame=1e12x1e12+0+0&size=300").contains("--filter area"));
}

#[test]
fn users_text_stays_out_of_the_headers() {
    let server = Server::start("maze");
    let query = "frame=9x9&seed=%22%3B%20%3Cmarker%3E&title=%3Cmarker%3E%20%24%28x%29";
    assert!(
        compare(&server, query)
            .contains("--seed '\"; <marker>' --region 9x9-4-4 --title '<marker> $(x)'")
    );
    for route in ["file", "preview", "command"] {
        assert!(
            !server
                .get(&format!("/{route}?{query}"))
                .head
                .contains("marker")
        );
    }
}

#[test]
fn a_dense_frame_keeps_its_walls_and_its_notes_reach_the_page() {
    let server = Server::start("maze");
    assert!(!compare(&server, "frame=400x566+0+0&paper=A4&format=pdf").contains("--filter"));
    let preview = server.get("/preview?frame=700x900&paper=A4&title=%E8%BF%B7");
    assert!(
        decode_png(&preview.body)
            .pixels()
            .all(|pixel| pixel[0] == pixel[2]),
        "walls are grey, and a map is not"
    );
    assert!(preview.head.contains("%e8%bf%b7"), "{}", preview.head);
}
