// Sorts and searches the standings, and shows an entrant's meetings. Users' text
// reaches the page only as text nodes. The data's shape is that of explorer.go.
"use strict";
(() => {
  const data = JSON.parse(document.getElementById("data").textContent);
  const table = document.querySelector("#section-0 table");
  const headings = [...table.tHead.rows[0].cells].map((cell) => cell.textContent);
  const rows = [...table.tBodies[0].rows];

  function make(tag, properties, ...children) {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
  }

  const button = (label, onclick, className = "") => make("button", { type: "button", onclick, className }, label);
  const numberCell = (tag, label) => make(tag, { className: "number" }, String(label));
  const fold = (words) => words.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().trim();

  function searchBox(label, oninput) {
    const input = make("input", { type: "search", placeholder: label, oninput });
    input.setAttribute("aria-label", label);
    return input;
  }

  // makeSortable has each heading sort by its column, and then the other way. Empty cells stay last.
  function makeSortable(table) {
    const heads = [...table.tHead.rows[0].cells];
    const original = [...table.tBodies[0].rows];
    const collator = new Intl.Collator(undefined, { numeric: true });
    heads.forEach((head, column) => {
      const numeric = head.classList.contains("number");
      const compare = numeric ? (a, b) => parseFloat(a) - parseFloat(b) : collator.compare;
      const first = numeric && head.textContent !== "place" ? "descending" : "ascending";
      head.replaceChildren(button(head.textContent, () => {
        const was = head.getAttribute("aria-sort");
        const order = was === null ? first : was === "ascending" ? "descending" : "ascending";
        const sign = order === "ascending" ? 1 : -1;
        heads.forEach((other) => other.removeAttribute("aria-sort"));
        head.setAttribute("aria-sort", order);
        const keyed = original.map((row) => ({ row, key: row.cells[column].textContent }));
        keyed.sort((a, b) => (a.key === "") - (b.key === "") || sign * compare(a.key, b.key) || 0);
        table.tBodies[0].replaceChildren(...keyed.map(({ row }) => row));
      }));
    });
  }

  function addSearch() {
    const columns = ["name", "team", "entry"].map((heading) => headings.indexOf(heading)).filter((column) => column >= 0);
    const texts = rows.map((row) => fold(columns.map((column) => row.cells[column].textContent).join("\n")));
    const count = make("output", {});
    const input = searchBox("Search the standings", () => {
      const wanted = fold(input.value);
      rows.forEach((row, i) => { row.hidden = !texts[i].includes(wanted); });
      count.value = wanted ? `${rows.filter((row) => !row.hidden).length} of ${rows.length}` : "";
    });
    const hint = data.rows ? "Choose a name to see its meetings, or a heading to sort." : "Choose a heading to sort.";
    table.parentElement.before(make("div", { className: "controls" }, input, count), make("p", { className: "hint" }, hint));
  }

  const cellOf = (standing, heading) => rows[standing * data.rows].cells[headings.indexOf(heading)].textContent;
  const nameOf = (standing) => cellOf(standing, data.name);

  // partPoints returns what a part pays one standing against another.
  function partPoints(part, a, b) {
    const lead = data.parts.levels[part][a] - data.parts.levels[part][b];
    return data.parts.values[part] * (lead > 0 ? 1 : lead === 0 ? data.parts.tieShare : 0);
  }

  // meetingsOf returns a standing's meetings from its own side, in its opponents' order.
  function meetingsOf(me) {
    const meetings = [];
    if (data.parts) {
      const points = (a, b) => data.parts.values.reduce((sum, _, part) => sum + partPoints(part, a, b), 0);
      for (let them = 0; them < rows.length; them++) {
        const mine = points(me, them), theirs = points(them, me);
        if (them !== me) meetings.push({ them, mine, theirs, lead: Math.sign(mine - theirs) });
      }
      return meetings;
    }
    const flat = data.meetings ?? [];
    for (let at = 0; at < flat.length; at += data.stride) {
      const [a, b, first, second, lead, season] = flat.slice(at, at + data.stride);
      if (a === me) meetings.push({ them: b, mine: first, theirs: second, lead, season });
      if (b === me) meetings.push({ them: a, mine: second, theirs: first, lead: -lead, season });
    }
    return meetings.sort((x, y) => x.them - y.them);
  }

  const verdicts = ["lost", "tied", "won"];

  function partsTable(me, them) {
    const mine = cellOf(me, "entry").split(","), theirs = cellOf(them, "entry").split(",");
    const head = make("tr", {}, ...[data.parts.name, "worth", "own", "theirs"].map((label) => numberCell("th", label)), make("th", {}, "result"));
    const body = data.parts.values.map((value, part) => {
      const verdict = verdicts[1 + Math.sign(data.parts.levels[part][me] - data.parts.levels[part][them])];
      return make("tr", {}, ...[part + 1, value, mine[part], theirs[part]].map((label) => numberCell("td", label)), make("td", { className: `short ${verdict}` }, verdict));
    });
    return make("table", {}, make("thead", {}, head), make("tbody", {}, ...body));
  }

  // meetingRows returns a meeting's row, in a body of its own that also holds its parts once they are asked for.
  function meetingRows(me, meeting) {
    const verdict = verdicts[1 + meeting.lead], score = `${meeting.mine} to ${meeting.theirs}`;
    const body = make("tbody", {});
    const toggle = data.parts && button(score, () => {
      const open = body.rows.length > 1;
      if (open) body.deleteRow(1);
      else body.append(make("tr", { className: "parts" }, make("td", { colSpan: 4 }, partsTable(me, meeting.them))));
      toggle.setAttribute("aria-expanded", !open);
    });
    toggle?.setAttribute("aria-expanded", false);
    body.append(make("tr", {},
      numberCell("td", cellOf(meeting.them, "place")),
      make("td", {}, button(nameOf(meeting.them), () => show(meeting.them))),
      ...(meeting.season ? [numberCell("td", meeting.season)] : []),
      make("td", { className: `short ${verdict}` }, verdict),
      make("td", { className: "short" }, toggle ?? score)));
    return body;
  }

  function meetingsView(me) {
    const meetings = meetingsOf(me), bodies = meetings.map((meeting) => meetingRows(me, meeting));
    const names = meetings.map((meeting) => fold(nameOf(meeting.them)));
    const filter = () => meetings.forEach((meeting, i) => {
      bodies[i].hidden = !names[i].includes(fold(input.value)) || choice.value !== "" && choice.value !== verdicts[1 + meeting.lead];
    });
    const input = searchBox("Search the opponents", filter);
    const options = [1, 0, -1].map((lead) => new Option(`${verdicts[1 + lead]} (${meetings.filter((m) => m.lead === lead).length})`, verdicts[1 + lead]));
    const choice = make("select", { onchange: filter }, new Option(`all meetings (${meetings.length})`, ""), ...options);
    choice.setAttribute("aria-label", "Meetings to show");
    const head = make("tr", {}, numberCell("th", "place"), make("th", {}, "opponent"),
      ...(meetings[0]?.season ? [numberCell("th", "season")] : []), make("th", {}, "result"), make("th", {}, data.counted));
    const hint = [data.parts ? `Choose a score to see the match ${data.parts.name} by ${data.parts.name}.` : "", data.omitted ?? ""].join(" ");
    return [
      make("div", { className: "controls" }, choice, input), make("p", { className: "hint" }, hint),
      make("div", { className: "scroll" }, make("table", {}, make("thead", {}, head), ...bodies)),
    ];
  }

  const dialog = make("dialog", {});

  // show opens a standing's record. The address then leads back to it, so that it can be passed on.
  function show(standing) {
    const own = rows.slice(standing * data.rows, (standing + 1) * data.rows);
    const facts = headings.flatMap((heading, column) => {
      const value = [...new Set(own.map((row) => row.cells[column].textContent))].join(" and ");
      return heading === data.name || value === "" ? [] : [make("div", {}, make("dt", {}, heading), make("dd", {}, value))];
    });
    const close = button("Close", () => dialog.close(), "action");
    dialog.setAttribute("aria-label", nameOf(standing));
    dialog.replaceChildren(make("header", {}, make("h2", {}, nameOf(standing)), close), make("dl", { className: "result" }, ...facts), ...meetingsView(standing));
    if (!dialog.open) dialog.showModal();
    dialog.scrollTop = 0;
    close.focus();
    history.replaceState(null, "", `#entrant-${standing + 1}`);
  }

  function showFromAddress() {
    const number = Number(location.hash.match(/^#entrant-(\d+)$/)?.[1]);
    if (number >= 1 && number * data.rows <= rows.length) show(number - 1);
  }

  function addMeetings() {
    const column = headings.indexOf(data.name);
    rows.forEach((row, i) => row.cells[column].replaceChildren(button(row.cells[column].textContent, () => show(Math.floor(i / data.rows)))));
    dialog.onclose = () => { if (!dialog.open) history.replaceState(null, "", location.href.split("#")[0]); };
    document.body.append(dialog);
    addEventListener("hashchange", showFromAddress);
    showFromAddress();
  }

  makeSortable(table);
  addSearch();
  if (data.rows) addMeetings();
})();
