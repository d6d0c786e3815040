//! Takes the comments out of scripts and style sheets as they are served. The type annotations are in them, and
//! they would be a tenth of a first visit.

/// Only a comment that begins its line goes, so that no string or pattern has to be understood. A template literal
/// must therefore have no line that begins like one. Every line keeps its number, for error reports.
pub(super) fn strip(source: &str) -> String {
    let mut in_block = false;
    let mut stripped = String::with_capacity(source.len());
    for line in source.lines() {
        let text = line.trim_start();
        if in_block || text.starts_with("/*") {
            let code = text.split_once("*/").map(|(_, code)| code);
            in_block = code.is_none();
            stripped.push_str(code.unwrap_or_default());
        } else if !text.starts_with("//") {
            stripped.push_str(line);
        }
        stripped.push('\n');
    }
    stripped
}

#[cfg(test)]
mod tests {
    use super::strip;

    #[test]
    fn comments_go_and_code_stays_on_its_line() {
        let (source, expected): (Vec<_>, Vec<_>) = [
            ("// A file.", ""),
            ("/**", ""),
            (" * @param {number} a", ""),
            (" */", ""),
            ("const link = 'http://a/*' // why", "const link = 'http://a/*' // why"),
            ("  * 2;", "  * 2;"),
            ("  /** @type {B} */ (b).c();", " (b).c();"),
            ("  // /* not a block", ""),
            ("d();", "d();"),
        ]
        .into_iter()
        .unzip();
        assert_eq!(strip(&source.join("\r\n")), expected.join("\n") + "\n");
    }
}
