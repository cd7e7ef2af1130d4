//! Tokens that change when the spaces between them go.

fn twice(text: &&str) -> usize {
    text.len() * 2
}

fn main() {
    let (left, right) = (3i32, 5i32);
    println!("{} {} {}", left < -right, left & &right, left - -right);
    println!("{} {}", left / *&right, left < <i32>::MAX);
    let word = "a";
    println!("{}", twice(& &*word));
    match "a" {
        "a" => println!("first"),
        _ => println!("other"),
    }
    let found = 'search: loop {
        'inner: for step in 0.. {
            if step == 2 {
                continue 'inner;
            }
            if step > 3 {
                break 'search 'x';
            }
        }
    };
    let nested = ((1, 2.0f64), (3, (4, 5)));
    println!("{found} {} {}", nested.0 .1, nested.1.1.0);
    println!("{:?} {:?} {:?}", 1.0..2.0, 1.50f64.max(2.0), (1.0 as f32, 1_000.000e1, 0x10 as f32));
    println!("{:?}", (0xFFFF_FFFF_FFFF_FFFFu64, 0b1010, 0o17, 1f32, -128i8, 0.0, 10.0f32));
    println!("{} {:?} {:?}", r#"raw "quoted" \n"#, br"\bytes\", b"\xff\x00\x301\n");
    println!("{} {} {:?}", "키파가 이겼습니다", '한', "\u{d55c}\t\u{202e}\\\"\'");
    println!("two
lines and a \
        continuation");
    let table: Vec<Vec<u8>> = vec![vec![b'\'', b'"', b'\\']; 2];
    let path: ::std::string::String = format!("{table:?}");
    let curried = |first: i32| move |second: i32| first - second;
    let r#type = (|| 7)();
    println!("{path} {} {type} {}", curried(1)(2), (left as usize) < 4);
    println!("{:?} {:?}", (left,), ((left + 1) * (2 - (right - 1)), -(left.pow(2)), (-left).pow(2)));
    for &&number in [&1, &2].iter() {
        if !(number > 1 && left > 0) {
            println!("{}", (0..number).len());
        }
    }
    for byte in "ab~".bytes() {
        match byte {
            | b'a' => println!("a"),
            b'b' | b'c' => {
                println!("b or c");
            }
            _ => {}
        }
    }
}
