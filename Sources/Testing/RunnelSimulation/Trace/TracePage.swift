#if os(Linux)
import Foundation

extension TraceDocument {
    /// The user's text is only ever data: JSON in which no tag can begin, which the script shows as `textContent`.
    var html: String {
        let data = json.replacingOccurrences(of: "<", with: #"\u003c"#, options: .literal)
        return """
            <!doctype html>
            <html lang="en">
            <meta charset="utf-8">
            <meta name="viewport" content="width=device-width">
            <title>\(failure == nil ? "Simulation trace" : "A failing schedule")</title>
            <style>\(style)</style>
            <header>
              <b>Simulation trace</b> <span id="summary"></span>
              <input id="filter" type="search" placeholder="Filter lanes" aria-label="Filter lanes">
              <label>Zoom <input id="zoom" type="range" min="0" max="100" value="80"></label>
              <label><input id="scale" type="checkbox"> Time to scale</label>
              <label><input id="own" type="checkbox"> Runnel’s own subscriptions</label>
            </header>
            <section hidden><h1></h1><pre></pre></section>
            <main tabindex="0"><div id="extent"><svg></svg></div></main>
            <footer>Click an event to see what led to it.
            ▷ start  • run  ◆ step  ● value  ■ finish  ✖ failure  ⊘ cancel  ⚠ warning</footer>
            <script id="trace" type="application/json">\(data)</script>
            <script>\(script)</script>
            </html>

            """
    }
}

private let style: String = """

    :root { color-scheme: light dark; font: 13px system-ui, sans-serif; }
    body { margin: 0; height: 100vh; display: flex; flex-direction: column; }
    header, footer { padding: 8px 12px; background: #8882; }
    header { display: flex; flex-wrap: wrap; gap: 4px 16px; align-items: center; }
    #summary { flex: 1; }
    input { vertical-align: middle; }
    footer { white-space: pre-wrap; max-height: 25vh; overflow: auto; }
    section { max-height: 40vh; overflow: auto; padding: 8px 12px; border-bottom: 1px solid #8884; }
    h1 { margin: 0; font-size: 14px; color: #e0452b; } pre { margin: 6px 0 0; } pre:empty { display: none; }
    h1, pre { white-space: pre-wrap; overflow-wrap: anywhere; }
    main { flex: 1; overflow: auto; outline: none; }
    #extent { min-height: 100%; }
    svg { position: sticky; top: 0; left: 0; display: block; fill: currentColor; }
    .subscription { color: #2b7de0; } .task, .work { color: #1d9a62; } .request { color: #a259d9; }
    .failure, .warning { color: #e0452b; }
    .cover { fill: Canvas; } .band { fill: #8881; } .note { font-size: 11px; fill: GrayText; }
    .life { stroke: currentColor; stroke-width: 2; opacity: .35; }
    .link { fill: none; stroke: #8888; } .link.chosen { stroke: #e08a00; stroke-width: 2; }
    .link, .note { pointer-events: none; }
    .mark { text-anchor: middle; font-size: 15px; cursor: pointer; } .mark.chosen { color: #e08a00; }
    .mark.raced { font-size: 24px; color: #e0452b; }

    """

/// The script draws only what is in view, so a long trace scrolls as quickly as a short one.
private let script: String = #"""

    const find = selector => document.querySelector(selector);
    const { lanes, events, droppedCount, failure } = JSON.parse(find("#trace").textContent);
    const [view, svg] = [find("main"), find("svg")];
    const [labelWidth, axisHeight, rowHeight, margin] = [250, 26, 40, 30];
    const marks = { start: "▷", run: "•", step: "◆", value: "●", finish: "■", failure: "✖", cancel: "⊘", warning: "⚠" };
    const timeOf = ({ microseconds: t }) => t < 1e6 ? `${t / 1e3} ms` : `${t / 1e6} s`;
    const titleOf = lane => lane.name + (lane.place ? ` at ${lane.place}` : "");
    const whatOf = event => `${titleOf(lanes[event.lane])}: ${event.kind} ${event.detail ?? ""}`;
    const story = event => `${timeOf(event)}  ${event.kind == "step" ? event.detail : whatOf(event)}`;
    // The failure, and the two steps that raced.
    const keyEvents = events.filter(event => event.raceMark || lanes[event.lane].kind == "failure");
    const rowOf = event => lanes[event.lane].row;
    const clip = (text, room) => [...text].length > room ? [...text].slice(0, room - 1).join("") + "…" : text;
    let [chosen, shownLanes, shownEvents] = [new Set(), lanes, []];

    for (const [index, event] of events.entries()) {
      event.index = index;
      lanes[event.lane].first ??= event;
      lanes[event.lane].last = event;
    }

    // On a failure's page, its lane and those of the race come first, and then those that were active last.
    function rankOf(lane) {
      const rank = keyEvents.findIndex(event => lanes[event.lane] == lane);
      return !failure || lane.kind == "failure" ? -1 : rank >= 0 ? rank : keyEvents.length + events.length - lane.last.index;
    }

    function shownCause(event) {
      do event = events[event.cause]; while (event && !(rowOf(event) >= 0));
      return event;
    }

    function add(tag, attributes, text) {
      const node = svg.appendChild(document.createElementNS(svg.namespaceURI, tag));
      for (const name in attributes) node.setAttribute(name, attributes[name]);
      node.textContent = text ?? "";
      return node;
    }

    // Many events share a moment, so each gets a column unless time is to scale.
    function layOut() {
      const room = view.clientWidth - labelWidth - 2 * margin;
      const anchor = view.scrollLeft > 0 && shownEvents.find(event => event.x >= view.scrollLeft + room / 2);
      const words = find("#filter").value.trim().toLowerCase();
      shownLanes = lanes.filter(lane => `${lane.kind} ${titleOf(lane)}`.toLowerCase().includes(words))
        .filter(lane => !lane.isRunnels || find("#own").checked).sort((one, other) => rankOf(one) - rankOf(other));
      for (const lane of lanes) lane.row = undefined;
      shownLanes.forEach((lane, row) => lane.row = row);
      shownEvents = events.filter(event => rowOf(event) >= 0);

      const fit = room / Math.max(shownEvents.length - 1, 1);
      const [least, most] = [Math.min(Math.max(fit, .001), 64), 96];
      const column = least * (most / least) ** (find("#zoom").value / 100);
      const [width, end] = [column * Math.max(shownEvents.length - 1, 0), shownEvents.at(-1)?.microseconds];
      const isToScale = find("#scale").checked && end > 0;
      shownEvents.forEach((event, index) => event.x = isToScale ? width * event.microseconds / end : index * column);
      find("#extent").style.width = `${labelWidth + width + 2 * margin}px`;
      find("#extent").style.height = `${axisHeight + shownLanes.length * rowHeight}px`;
      // What was in the middle of the view stays there.
      if (anchor && rowOf(anchor) >= 0) view.scrollLeft = anchor.x - room / 2;

      const part = (some, all) => some.length < all.length ? `${some.length} of ${all.length}` : all.length;
      const dropped = droppedCount ? `; ${droppedCount} later events were dropped` : "";
      find("#summary").textContent = `${part(shownEvents, events)} events in ${part(shownLanes, lanes)} lanes${dropped}`;
      draw();
    }

    function draw() {
      const [width, height, left, top] = [view.clientWidth, view.clientHeight, view.scrollLeft, view.scrollTop];
      const x = event => labelWidth + margin + event.x - left;
      const y = row => axisHeight + (row + .6) * rowHeight - top;
      const isInView = row => y(row) > 0 && y(row) < height + rowHeight;
      const rows = [...shownLanes.keys()].filter(isInView);
      const columns = shownEvents.filter(event => x(event) > labelWidth - margin && x(event) < width + margin);
      svg.replaceChildren();
      svg.setAttribute("width", width);
      svg.setAttribute("height", height);

      const moments = [];
      for (const event of columns) {
        const last = moments.at(-1);
        if (!last || event.microseconds > last.microseconds && x(event) > x(last) + 60) moments.push(event);
      }
      moments.forEach((event, index) => {
        const next = moments[index + 1] ? x(moments[index + 1]) : width + 12;
        if (index % 2) add("rect", { class: "band", x: x(event) - 12, width: Math.max(next - x(event), 0), height });
      });
      for (const row of rows) {
        const { kind, first, last } = shownLanes[row];
        const x2 = kind != "work" && ["start", "run", "step", "value"].includes(last.kind) ? width : Math.min(x(last), width);
        add("line", { class: `life ${kind}`, x1: Math.min(Math.max(x(first), 0), width), x2, y1: y(row), y2: y(row) });
      }

      // Where marks crowd, one stands for those that it would cover.
      const [lastMark, lastNote] = [[], []];
      for (const event of columns.filter(event => isInView(rowOf(event)))) {
        const [here, row, cause] = [x(event), y(rowOf(event)), shownCause(event)];
        const state = chosen.has(event) ? "chosen" : "";
        const isMinor = !state && !event.raceMark && ["run", "step", "value"].includes(event.kind);
        if (isMinor && here - lastMark[event.lane] < 5) continue;
        lastMark[event.lane] = here;
        if (cause && cause.lane != event.lane) {
          const [from, fromRow] = [Math.max(x(cause), 0), y(rowOf(cause))];
          add("path", { class: `link ${state}`, d: `M${from},${fromRow} Q${from},${row} ${here},${row}` });
        }
        const classes = `mark ${lanes[event.lane].kind} ${event.kind} ${state} ${event.raceMark ? "raced" : ""}`;
        const mark = add("text", { class: classes, x: here, y: row + 5 }, " ①②"[event.raceMark] ?? marks[event.kind]);
        mark.append(add("title", {}, story(event)));
        mark.onclick = () => choose(event);
        const words = event.kind == "step" ? event.place : event.detail;
        if (words && !(here < lastNote[event.lane])) {
          const note = add("text", { class: "note", x: here - 6, y: row - (event.raceMark ? 16 : 9) }, clip(words, 28));
          lastNote[event.lane] = here + 6.5 * note.textContent.length;
        }
      }

      add("rect", { class: "cover", width: labelWidth, height });
      for (const row of rows) {
        const lane = shownLanes[row];
        const name = add("text", { class: lane.kind, x: 12, y: y(row) - (lane.place ? 3 : -4) }, clip(lane.name, 32));
        name.append(add("title", {}, titleOf(lane)));
        name.onclick = () => view.scrollLeft = lane.first.x;
        add("text", { class: "note", x: 12, y: y(row) + 11 }, clip(lane.place ?? "", 38));
      }
      add("rect", { class: "cover", width, height: axisHeight });
      for (const event of moments) add("text", { x: x(event) - 10, y: 18 }, timeOf(event));
    }

    function choose(event) {
      chosen = new Set();
      for (; event && chosen.size < 50; event = events[event.cause]) chosen.add(event);
      find("footer").textContent = [...chosen].filter(event => rowOf(event) >= 0).map(story).join("\n← ");
      draw();
    }

    // It zooms out until the race and the failure are in view together.
    function openOnFailure() {
      find("section").hidden = false;
      find("h1").textContent = failure[0];
      find("pre").textContent = failure.slice(1).join("\n");
      const [zoom, room] = [find("#zoom"), view.clientWidth - labelWidth - 2 * margin];
      for (layOut(); zoom.value > 0 && keyEvents.at(-1).x - keyEvents[0].x > room; layOut()) zoom.stepDown(5);
      view.scrollLeft = keyEvents.at(-1).x - room;
      draw();
    }

    if (events.length < 40) find("#zoom").value = 0;
    view.onscroll = draw;
    onresize = find("#filter").oninput = find("#zoom").oninput = find("#scale").oninput = find("#own").oninput = layOut;
    layOut();
    if (failure) openOnFailure();

    """#
#endif
