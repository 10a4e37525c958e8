//! Splitting and cleaning text.

/// How a name is marked in the formats whose only free text is comments.
pub(crate) const NAME_LABEL: &str = "Name:";

/// Whether a terminal would act on the character, or reorder its line, instead of showing it.
pub(crate) fn is_control(symbol: char) -> bool {
    symbol.is_control() || matches!(symbol, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// The text with a harmless character in place of each control character, for a terminal.
pub fn printable(text: &str) -> String {
    text.replace('\t', " ").replace(is_control, "\u{FFFD}")
}

/// The text with tabs as blanks, no other control character, and no blank at its end.
pub(crate) fn without_controls(text: &str) -> String {
    let mut text = text.replace('\t', " ");
    text.retain(|symbol| !is_control(symbol));
    text.truncate(text.trim_end().len());
    text
}

/// The first word, and the rest without blanks around it.
pub(crate) fn split_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    let (word, rest) = text.split_at(text.find(char::is_whitespace).unwrap_or(text.len()));
    (word, rest.trim_start())
}

/// The leading characters that pass `test`, and the rest.
pub(crate) fn split_while(text: &str, test: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(|symbol| !test(symbol)).unwrap_or(text.len()))
}

/// [`str::strip_prefix`], whatever the case.
pub(crate) fn after_prefix<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// [`str::strip_suffix`], whatever the case.
pub(crate) fn before_suffix<'a>(text: &'a str, suffix: &str) -> Option<&'a str> {
    let (rest, end) = text.split_at_checked(text.len().checked_sub(suffix.len())?)?;
    end.eq_ignore_ascii_case(suffix).then_some(rest)
}

/// What follows a tag such as `#R`. The blank between them may be missing, but the tag must not be
/// the start of a word.
pub(crate) fn tagged_value<'a>(text: &'a str, tag: &str) -> Option<&'a str> {
    let rest = text.strip_prefix(tag)?;
    let is_word = rest.chars().take(2).filter(|symbol| symbol.is_alphabetic()).count() == 2;
    (!is_word).then(|| rest.trim())
}
