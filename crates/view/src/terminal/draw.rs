//! The screen: the board, two lines of status under it, and what pops up over it.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Block, Clear, Padding, Paragraph, Sparkline, Wrap};
use torula::grid::Size;

use super::{DOTS, View, board};
use crate::controls::keys::help;
use crate::controls::wording::{self, edges, number, pointed, size};
use crate::controls::{Controls, Dialog, Popup, Tool, printable};
use crate::playback::{Notice, Status};

const GRAPH_WIDTH: u16 = 16;
const POPUP_WIDTH: u16 = 78;

/// The height of the large graph.
const GRAPH_HEIGHT: u16 = 6;

/// The most names of a folder that are listed.
const MAX_NAMES: usize = 40;

pub(super) fn draw(frame: &mut Frame<'_>, View { controls, scroll, .. }: &mut View) {
    let graph_height = if controls.shows_graph { GRAPH_HEIGHT } else { 0 };
    let rows = [
        Constraint::Fill(1),
        Constraint::Length(graph_height),
        Constraint::Length(1),
        Constraint::Length(1),
    ];
    let [cells, large_graph, facts, last] = frame.area().layout(&Layout::vertical(rows));
    let dots = |characters: u16, axis: usize| usize::from(characters) * DOTS[axis] as usize;
    controls.camera.resize(Size::new(dots(cells.height, 0), dots(cells.width, 1)));
    controls.look();
    board::draw(frame.buffer_mut(), cells, controls);

    let status = controls.status();
    let columns = [Constraint::Fill(1), Constraint::Length(GRAPH_WIDTH)];
    let [pace, graph] = last.layout(&Layout::horizontal(columns));
    frame.render_widget(facts_line(status), facts);
    frame.render_widget(pace_line(controls), pace);
    frame.render_widget(sparkline(status, graph.width).0, graph);
    let (line, most) = sparkline(status, large_graph.width);
    frame.render_widget(
        line.block(Block::new().title(format!(" population, from 0 to {most}").dim())),
        large_graph,
    );

    let (title, text) = match &mut controls.popup {
        Some(Popup::Dialog(dialog)) => (dialog.question.title().to_owned(), dialog_text(dialog)),
        Some(Popup::Page(page)) => {
            (printable(&page.title), page.text.lines().map(printable).collect())
        }
        Some(Popup::Help) => ("Keys".to_owned(), help_text()),
        Some(Popup::Unsaved) => (
            "Quit without saving?".to_owned(),
            "The cells that you have changed are in no file. w saves, and q quits.".into(),
        ),
        None => return controls.notice.iter().for_each(|notice| show_notice(frame, cells, notice)),
    };
    pop_up(frame, cells, &title, text, scroll);
}

fn facts_line(status: &Status) -> Line<'static> {
    let facts = [
        ("generation", number(&status.generation)),
        ("population", number(&status.population)),
        ("edges", edges(status.topology)),
        ("rule", status.rule.to_string()),
    ];
    let spans = |(label, value): (&str, String)| [format!(" {label} ").dim(), (value + " ").bold()];
    let name = status.name.as_deref().map(|name| format!(" {}", printable(name)).dim());
    facts.into_iter().flat_map(spans).chain(name).collect()
}

fn pace_line(controls: &Controls) -> Line<'static> {
    let (status, zoom) = (controls.status(), controls.camera.zoom());
    let (state, switch) =
        if status.is_running { (" running ", "pause") } else { (" paused  ", "run") };
    let mut pace = format!(" {} ms ", status.interval.as_millis());
    if status.every != 1 {
        pace += &format!("for {} ", number(&status.every));
    }
    if status.palette.len() > 2 || status.pen != 1 {
        pace += &format!("pen {} ", wording::state(&status.rule, status.pen));
    }
    if status.following.is_some() {
        pace += "following ";
    }
    if zoom.shift > 0 {
        pace += &format!("zoom {zoom} ");
    }
    if controls.tool == Tool::Select || status.selection.is_some() {
        pace += &format!("select {} ", status.selection.as_ref().map(size).unwrap_or_default());
    }
    if let Some((place, neighbors)) = pointed(controls) {
        pace += &format!("{place}{} ", neighbors.map(|it| format!(": {it}")).unwrap_or_default());
    }
    let mut line = Line::from(vec![state.reversed(), pace.into()]);
    for (key, job) in [("?", "help"), ("q", "quit"), ("s", "step"), ("space", switch)] {
        line.extend([format!(" {key} ").bold(), format!("{job} ").dim()]);
    }
    line
}

/// The latest populations that fit, and the highest of them.
fn sparkline(status: &Status, width: u16) -> (Sparkline<'static>, f64) {
    const STEPS: u64 = 1000;
    let latest = &status.graph[status.graph.len().saturating_sub(width.into())..];
    let most = latest.iter().map(|&[_, population]| population).fold(1.0, f64::max);
    let heights = latest.iter().map(|[_, population]| (population / most * STEPS as f64) as u64);
    (Sparkline::default().data(heights).max(STEPS).fg(board::nearest(status.palette[1])), most)
}

fn dialog_text(dialog: &mut Dialog) -> Text<'static> {
    let answer = printable(&dialog.answer).bold();
    let answer = Line::from(vec![
        "> ".bold(),
        if dialog.is_preset { answer.reversed() } else { answer },
        "_".into(),
    ]);
    let advice = match dialog.objection() {
        Some(objection) => printable(objection).light_red(),
        None if dialog.question.is_for_file() => (dialog.question.hint() + " Tab completes.").dim(),
        None => dialog.question.hint().dim(),
    };
    let names = dialog.names();
    let listed = names.iter().take(MAX_NAMES).map(|name| printable(name));
    let listed: Vec<_> = listed.chain((names.len() > MAX_NAMES).then(|| "…".to_owned())).collect();
    let listing = (!listed.is_empty()).then(|| Line::from(listed.join("  ")));
    [answer, advice.into()].into_iter().chain(listing).collect()
}

fn help_text() -> Text<'static> {
    let entries: Vec<_> = help().into_iter().flat_map(|(_, lines)| lines).collect();
    let (left, right) = entries.split_at(entries.len().div_ceil(2));
    let spans = |entry: Option<&(String, &str)>, width: usize| {
        let (keys, job) = entry.cloned().unwrap_or_default();
        [format!("{keys:width$}").bold(), Span::raw(format!("{job:27}"))]
    };
    let line =
        |row| Line::from_iter(spans(left.get(row), 6).into_iter().chain(spans(right.get(row), 13)));
    (0..left.len()).map(line).collect()
}

fn pop_up(frame: &mut Frame<'_>, over: Rect, title: &str, text: Text<'_>, scroll: &mut u16) {
    let width = POPUP_WIDTH.min(over.width);
    let height = height_of(&text, width.saturating_sub(4)).saturating_add(2);
    let area = over.centered(Constraint::Length(width), Constraint::Length(height));
    *scroll = (*scroll).min(height - area.height);
    let close = if height > area.height { " ↑↓ scroll, esc closes " } else { " esc closes " };
    let close = Line::from(close).right_aligned();
    let border = Block::bordered().title(format!(" {title} ")).title_bottom(close);
    let paragraph = Paragraph::new(text).wrap(Wrap { trim: false }).scroll((*scroll, 0));
    frame.render_widget(Clear, area);
    frame.render_widget(paragraph.block(border.padding(Padding::horizontal(1))), area);
}

fn show_notice(frame: &mut Frame<'_>, over: Rect, notice: &Notice) {
    let style = if notice.is_error { Style::new().light_red() } else { Style::new() };
    let text = Text::styled(printable(&notice.text), style);
    let height = height_of(&text, over.width.saturating_sub(2)).min(over.height);
    let area = Rect { y: over.bottom() - height, height, ..over };
    let margins = Block::new().padding(Padding::horizontal(1));
    frame.render_widget(Clear, area);
    frame.render_widget(Paragraph::new(text).wrap(Wrap { trim: false }).block(margins), area);
}

/// The height of the wrapped text, with one spare line for each line that wraps between words.
fn height_of(text: &Text<'_>, width: u16) -> u16 {
    let lines = text.iter().map(|line| line.width().div_ceil(width.max(1).into()));
    let total: usize = lines.map(|lines| if lines > 1 { lines + 1 } else { 1 }).sum();
    total.try_into().unwrap_or(u16::MAX)
}
