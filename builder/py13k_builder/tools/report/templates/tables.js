// The lists beside the source: tabs, sorting, searching, and the way from a row to its line.
const MOST_LINES_LISTED = 300;
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const search = document.getElementById("search");
const query = () => search.value.trim().toLowerCase();

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);  // as text, never as markup
  return made;
}

// A long name or path may break after a slash, a dot or an underscore, and nowhere else.
const breakable = text => text.split(/(?<=[^_/.][_/.]+)(?=[^_/.])(?!py\b)/).flatMap(part => [part, element("wbr", {})]);
for (const name of all(".panel td, .panel td > a").filter(each => !each.children.length && !each.matches(".number"))) {
  name.replaceChildren(...breakable(name.textContent));
}

function showLine(id) {
  const line = /^f\d+-\d+$/.test(id) && document.getElementById(id);
  if (!line) return;
  for (const section of all("#source section")) section.hidden = !section.contains(line);
  for (const other of all("#source .here")) other.classList.remove("here");
  line.classList.add("here");
  line.parentNode.scrollTop = line.offsetTop - 40;
}

// Each table is kept as its rows in order, and the lines' table shows only the first few hundred that match.
const sourceLines = all("#source li").map(line => {
  const file = line.closest("section").dataset.file, text = line.lastChild.textContent.trim();
  const place = `${file}:${line.id.split("-")[1]}`;
  return { line, values: [place, text, Number(line.dataset.bytes ?? 0)], words: `${place} ${text}`.toLowerCase() };
});
const tables = all(".panel table").map(table => ({
  table,
  rows: table.parentNode.id === "lines" ? sourceLines : all("tbody tr", table).map(row => ({
    row,
    values: [...row.cells].map(cell => "value" in cell.dataset ? Number(cell.dataset.value) : cell.textContent.trim()),
    words: [...row.cells].map(cell => cell.textContent).join(" ").toLowerCase(),
  })),
}));

function lineRow({ line, values: [place, text, bytes] }) {
  return element("tr", {},
    element("td", {}, element("a", { href: `#${line.id}` }, ...breakable(place))),
    element("td", { className: "name" }, text.slice(0, 90)),
    element("td", { className: "number" }, bytes.toFixed(1)));
}

function refill({ table, rows }) {
  const wanted = query();
  const matches = rows.filter(each => wanted ? each.words.includes(wanted) : each.row || each.values[2]);
  const shown = rows === sourceLines ? matches.slice(0, MOST_LINES_LISTED).map(lineRow) : matches.map(each => each.row);
  table.tBodies[0].replaceChildren();
  for (const row of shown) table.tBodies[0].append(row);
  const tab = document.querySelector(`[aria-controls=${table.parentNode.id}]`);
  tab.querySelector("small")?.remove();
  tab.append(element("small", {}, matches.length.toLocaleString("en")));
}

function sort(list, column) {
  const heads = all("th", list.table), head = heads[column], before = head.getAttribute("aria-sort");
  const descending = before ? before === "ascending" : head.classList.contains("number");
  for (const each of heads) each.removeAttribute("aria-sort");
  head.setAttribute("aria-sort", descending ? "descending" : "ascending");
  const collator = new Intl.Collator("en", { numeric: true });
  const order = (one, other) => typeof one === "number" ? one - other : collator.compare(one, other);
  list.rows.sort((one, other) => order(one.values[column], other.values[column]) * (descending ? -1 : 1));
  refill(list);
}

for (const list of tables) {
  all("th", list.table).forEach((head, column) => head.addEventListener("click", () => sort(list, column)));
  if (list.table.dataset.sort) sort(list, Number(list.table.dataset.sort));
  else refill(list);
}
for (const tab of all("[role=tab]")) {
  tab.addEventListener("click", () => {
    for (const each of all("[role=tab]")) {
      each.setAttribute("aria-selected", each === tab);
      document.getElementById(each.getAttribute("aria-controls")).hidden = each !== tab;
    }
  });
}
search.addEventListener("input", () => {
  const wanted = query();
  tables.forEach(refill);
  for (const { line, values } of sourceLines) line.classList.toggle("found", !!wanted && values[1].toLowerCase().includes(wanted));
});
document.addEventListener("click", event => {
  const link = event.target.closest("a[href^='#f']");
  if (!link) return;
  event.preventDefault();  // the browser would scroll the whole page
  history.replaceState(null, "", link.hash);
  showLine(link.hash.slice(1));
});
addEventListener("hashchange", () => showLine(location.hash.slice(1)));
showLine(location.hash.slice(1) || document.querySelector("#functions tbody a")?.hash.slice(1));
