//! `kipagen size`.

use crate::common::Folder;

const PROGRAM: &str = "// 한\r\nstruct Grid;\r\nimpl Grid {\r\n    fn show(&self) {\r\n    }\r\n}\r\nfn main() {}\r\n";

fn rows(report: &str) -> Vec<String> {
    report.lines().skip(1).map(|row| row.split_whitespace().collect::<Vec<_>>().join(" ")).collect()
}

#[test]
fn bytes_are_counted_against_the_limit() {
    let folder = Folder::new();
    folder.write("fits.rs", "한".repeat(674) + "\n");
    folder.write("over.rs", [0xff; 2030]);
    assert_eq!(rows(&folder.kipagen("size fits.rs").ok()), ["2023 2023 0 fits.rs"]);
    assert_eq!(rows(&folder.pipe("size - --limit 5", "ab").ok()), ["2 5 3 standard input"]);
    let failures = ["over.rs is 2030 bytes, 7 over the limit of 2023", "cannot open absent.rs"];
    let outcome = folder.kipagen("size over.rs absent.rs fits.rs").refused(&failures);
    assert_eq!(rows(&outcome.stdout), ["2030 2023 -7 over.rs", "2023 2023 0 fits.rs"]);
    assert_eq!(folder.kipagen("size").code, Some(2));
}

#[test]
fn items_add_up_to_the_file() {
    let folder = Folder::new();
    folder.write("main.rs", PROGRAM);
    let expected = [
        "81 2023 1942 main.rs",
        "23 28.4% fn Grid::show",
        "20 24.7% impl Grid",
        "12 14.8% struct Grid",
        "12 14.8% fn main",
        "14 17.3% (between items)",
        "11 2023 2012 main.rs, minified",
    ];
    assert_eq!(rows(&folder.kipagen("size main.rs --items --minified").ok()), expected);
}

#[test]
fn only_rust_has_items() {
    Folder::new().pipe("size - --items", "print 1").refused(&[":1:7: expected"]);
}
