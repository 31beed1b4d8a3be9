// A squarified treemap. A click on a heading goes into it, and one on a function shows its source.
const HEADING = 17;  // pixels
const treemap = document.getElementById("treemap");
const total = data.boxes.reduce((sum, box) => sum + box.bytes, 0);
let path = [{ name: "Everything", bytes: total, children: data.boxes }];

// Boxes are added to a strip along the shorter side for as long as that makes the worst of them squarer.
function squarify(boxes, x, y, width, height) {
  const waiting = [...boxes].sort((one, other) => other.bytes - one.bytes), placed = [];
  const scale = width * height / waiting.reduce((sum, box) => sum + box.bytes, 0);
  for (let start = 0; start < waiting.length;) {
    const side = Math.min(width, height);
    let end = start, area = 0, worst = Infinity;
    for (; end < waiting.length; end++) {
      const grown = area + waiting[end].bytes * scale, square = (grown / side) ** 2;
      const ratio = Math.max(waiting[start].bytes * scale / square, square / (waiting[end].bytes * scale));
      if (ratio > worst) break;
      [area, worst] = [grown, ratio];
    }
    const depth = area / side, isColumn = width >= height;
    let along = 0;
    for (const box of waiting.slice(start, end)) {
      const length = box.bytes * scale / depth;
      placed.push(isColumn ? [box, x, y + along, depth, length] : [box, x + along, y, length, depth]);
      along += length;
    }
    if (isColumn) [x, width] = [x + depth, width - depth];
    else [y, height] = [y + depth, height - depth];
    start = end;
  }
  return placed;
}

const mentions = (box, wanted) => box.name.toLowerCase().includes(wanted) || box.children?.some(each => mentions(each, wanted));

function drawBoxes(trail, ...room) {
  const wanted = query();
  for (const [box, x, y, width, height] of squarify(trail.at(-1).children, ...room)) {
    if (!(width >= 1 && height >= 1)) continue;
    const way = [...trail, box], opens = box.children?.length > 0 && width > 44 && height > HEADING + 16;
    const size = Math.round(box.bytes).toLocaleString("en"), isTiny = width < 30 || height < 14;
    const made = element("div", {
      className: `box ${way[1].kind}`,
      title: `${way.slice(1).map(each => each.name).join(" › ")}\n${size} bytes, ${(box.bytes / total * 100).toFixed(1)}%`,
    }, isTiny ? "" : `${box.name.split(way.length > 3 ? "." : "/").at(-1)} ${size}`);
    made.classList.toggle("parent", opens);
    made.classList.toggle("tiny", isTiny);
    made.classList.toggle("dim", !!wanted && !mentions(box, wanted) && !way.slice(1).some(each => each.name.toLowerCase().includes(wanted)));
    Object.assign(made.style, { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` });
    made.addEventListener("click", () => {
      if ("file" in box) showLine(`f${box.file}-${box.line}`);
      if (box.children?.length) drawTreemap(way);
    });
    treemap.append(made);
    if (opens) drawBoxes(way, x + 2, y + HEADING + 1, width - 4, height - HEADING - 3);
  }
}

function drawTreemap(way = path) {
  path = way;
  treemap.replaceChildren();
  drawBoxes(path, 0, 0, treemap.clientWidth, treemap.clientHeight);
  document.getElementById("crumbs").replaceChildren(...path.map((box, depth) => element("button", {
    disabled: depth === path.length - 1, onclick: () => drawTreemap(path.slice(0, depth + 1)),
  }, box.name)));
}

drawTreemap();
addEventListener("resize", () => drawTreemap());
search.addEventListener("input", () => drawTreemap());
