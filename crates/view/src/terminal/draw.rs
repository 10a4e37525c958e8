//! The screen: the board, two lines of status under it, and what pops up over it.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Block, Clear, Padding, Paragraph, Sparkline, Wrap};
use torula::grid::Size;

use super::{DOTS, board};
use crate::controls::{self, Controls, Dialog, HELP, edges, number, printable};
use crate::playback::{Notice, Status};

const GRAPH_WIDTH: u16 = 16;
const POPUP_WIDTH: u16 = 78;

pub(super) fn draw(frame: &mut Frame<'_>, controls: &mut Controls) {
    let rows = [Constraint::Fill(1), Constraint::Length(1), Constraint::Length(1)];
    let [cells, facts, last] = frame.area().layout(&Layout::vertical(rows));
    let dots = |characters: u16, axis: usize| usize::from(characters) * DOTS[axis] as usize;
    controls.camera.resize(Size::new(dots(cells.height, 0), dots(cells.width, 1)));
    controls.look();
    board::draw(frame.buffer_mut(), cells, controls);

    let status = controls.status();
    let columns = [Constraint::Fill(1), Constraint::Length(GRAPH_WIDTH)];
    let [pace, graph] = last.layout(&Layout::horizontal(columns));
    frame.render_widget(facts_line(status), facts);
    frame.render_widget(pace_line(status), pace);
    frame.render_widget(sparkline(&status.graph), graph);

    if let Some(dialog) = &controls.dialog {
        pop_up(frame, cells, dialog.question.title(), dialog_text(dialog));
    } else if controls.shows_help {
        pop_up(frame, cells, "Keys", help_text());
    } else if let Some(notice) = &controls.notice {
        show_notice(frame, cells, notice);
    }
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

fn pace_line(status: &Status) -> Line<'static> {
    let (state, switch) =
        if status.is_running { (" running ", "pause") } else { (" paused  ", "run") };
    let mut pace = format!(" {} ms ", status.interval.as_millis());
    if status.every != 1 {
        pace += &format!("for {} ", number(&status.every));
    }
    if status.palette.len() > 2 || status.pen != 1 {
        pace += &format!("pen {} ", controls::state(&status.rule, status.pen));
    }
    let mut line = Line::from(vec![state.reversed(), pace.into()]);
    for (key, job) in [("?", "help"), ("q", "quit"), ("s", "step"), ("space", switch)] {
        line.extend([format!(" {key} ").bold(), format!("{job} ").dim()]);
    }
    line
}

fn sparkline(graph: &[f64]) -> Sparkline<'static> {
    let latest = &graph[graph.len().saturating_sub(GRAPH_WIDTH.into())..];
    let most = latest.iter().copied().fold(1.0, f64::max);
    let eighths = latest.iter().map(|population| (population / most * 8.0).ceil() as u64);
    Sparkline::default().data(eighths).max(8).fg(board::ALIVE)
}

fn dialog_text(dialog: &Dialog) -> Text<'static> {
    let answer = Line::from(vec![format!("> {}", printable(&dialog.answer)).bold(), "_".into()]);
    let advice = match &dialog.objection {
        Some(objection) => printable(objection).light_red(),
        None => dialog.question.hint().dim(),
    };
    Text::from(vec![answer, advice.into()])
}

fn help_text() -> Text<'static> {
    let (left, right) = HELP.split_at(HELP.len() / 2);
    let line = |(left, right): (&(&str, &'static str), &(&str, &'static str))| {
        let left = [format!("{:8}", left.0).bold(), format!("{:26}", left.1).into()];
        let right = [format!("{:14}", right.0).bold(), Span::raw(right.1)];
        Line::from_iter(left.into_iter().chain(right))
    };
    left.iter().zip(right).map(line).collect()
}

fn pop_up(frame: &mut Frame<'_>, over: Rect, title: &str, text: Text<'_>) {
    let width = POPUP_WIDTH.min(over.width);
    let height = height_of(&text, width.saturating_sub(4)).saturating_add(2);
    let area = over.centered(Constraint::Length(width), Constraint::Length(height));
    let close = Line::from(" esc closes ").right_aligned();
    let border = Block::bordered().title(format!(" {title} ")).title_bottom(close);
    let paragraph = Paragraph::new(text).wrap(Wrap { trim: false });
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
