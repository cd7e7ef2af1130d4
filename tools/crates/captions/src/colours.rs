//! Takes a terminal's colours and other control sequences out of a saved console.
//!
//! whisper.cpp changes colour at each token, even within the bytes of one letter. The crates for
//! this job decode UTF-8 as they go, and would lose that letter.

const ESCAPE: u8 = 0x1b;

pub fn remove(bytes: &[u8]) -> Vec<u8> {
    if memchr::memchr(b'[', bytes).is_none() {
        return bytes.to_vec();
    }
    let mut parts = bytes.split(|&byte| byte == b'[');
    let mut plain = parts.next().unwrap_or_default().to_vec();
    for part in parts {
        let is_parameter = |byte: &&u8| matches!(byte, b'0'..=b'9' | b';' | b'?');
        let parameters = part.iter().take_while(is_parameter).count();
        match &part[parameters..] {
            [command, rest @ ..] if command.is_ascii_alphabetic() && plain.ends_with(&[ESCAPE]) => {
                plain.pop();
                plain.extend(rest);
            }
            // A paste may have lost the escape. The `[1m5s]` of a time is no colour, though.
            [b'm', rest @ ..] if parameters > 0 && !is_closed(rest) => plain.extend(rest),
            _ => {
                plain.push(b'[');
                plain.extend(part);
            }
        }
    }
    plain
}

/// Whether the bracket closes within the same ASCII text, as that of a colour never does.
fn is_closed(rest: &[u8]) -> bool {
    rest.iter()
        .take_while(|byte| byte.is_ascii() && !b"\n\"".contains(byte))
        .any(|&byte| byte == b']')
}
