//! Pasted text, from a console that sends it as keys.

use crossterm::event::{Event, KeyCode, KeyEventKind};

/// Turns events that came all at once into a paste, if they are text that no one could type so fast.
pub(super) fn recognize(events: Vec<Event>) -> Vec<Event> {
    let presses = events
        .iter()
        .filter(|it| it.as_key_event().is_none_or(|key| key.kind != KeyEventKind::Release));
    let symbol = |event: &Event| match event.as_key_event()?.code {
        KeyCode::Char(symbol) => Some(symbol),
        KeyCode::Enter => Some('\n'),
        KeyCode::Tab => Some('\t'),
        _ => None,
    };
    // A key that is held down repeats quickly too.
    let is_pasted = |text: &String| text.len() >= 3 && text.chars().any(|it| !text.starts_with(it));
    presses
        .map(symbol)
        .collect::<Option<String>>()
        .filter(is_pasted)
        .map_or(events, |text| vec![Event::Paste(text)])
}
