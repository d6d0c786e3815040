//! Text that is safe to print.

/// Another machine's text, with nothing in it that could command a terminal.
pub(crate) fn printable(text: &str) -> String {
    text.chars().take(300).map(|c| if c.is_control() { ' ' } else { c }).collect()
}
