"""Results as a Markdown table and an SVG bar chart."""

from statistics import geometric_mean

# For each piece of work, each program's figure.
Results = dict[str, dict[str, float]]

ROW, LABELS, BARS = 24, 150, 400


def programs_in(results: Results) -> list[str]:
    rows = sorted(results.values(), key=len, reverse=True)
    return list(dict.fromkeys(name for row in rows for name in row))


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:#.3g}"


def geometric_means(results: Results) -> dict[str, float]:
    names = programs_in(results)
    return {name: geometric_mean(row[name] for row in results.values()) for name in names}


def table(unit: str, results: Results) -> str:
    names = programs_in(results)
    lines = [f"| {unit} | {' | '.join(names)} |", "|---|" + "--:|" * len(names)]
    for work, row in results.items():
        cells = (figure(row[name]) if name in row else "" for name in names)
        lines.append(f"| {work} | {' | '.join(cells)} |")
    return "\n".join(lines) + "\n"


def chart(title: str, results: Results) -> str:
    scale = BARS / max(value for row in results.values() for value in row.values())
    marks, y = [f'<text x="10" y="{ROW}" font-weight="bold">{title}</text>'], ROW
    for work, row in results.items():
        y += ROW * 3 // 2
        marks.append(f'<text x="10" y="{y}" font-style="italic">{work}</text>')
        for name, value in row.items():
            y += ROW
            width, color = max(1, round(value * scale)), "#c62828" if name == "torula" else "#999"
            marks += [
                f'<text x="{LABELS - 8}" y="{y}" text-anchor="end">{name}</text>',
                f'<rect x="{LABELS}" y="{y - 14}" width="{width}" height="18" fill="{color}"/>',
                f'<text x="{LABELS + width + 6}" y="{y}">{figure(value)}</text>',
            ]
    size = f'width="{LABELS + BARS + 60}" height="{y + ROW}"'
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="14">'
    )
    return "\n".join([head, f'<rect {size} fill="white"/>', *marks, "</svg>\n"])
