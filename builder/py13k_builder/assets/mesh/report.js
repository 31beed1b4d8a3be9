// Each model, drawn flat-shaded with a depth buffer. It needs no WebGL, of which a page gets only a few contexts.
function drawModel(canvas, { cells, paint, palette }, yaw, pitch) {
  const { width, height } = canvas, context = canvas.getContext("2d");
  const image = context.createImageData(width, height), nearest = new Float32Array(width * height).fill(-Infinity);
  const low = [Infinity, Infinity, Infinity], high = [-Infinity, -Infinity, -Infinity];
  cells.forEach((value, at) => {
    low[at % 3] = Math.min(low[at % 3], value);
    high[at % 3] = Math.max(high[at % 3], value);
  });
  const offset = at => [0, 1, 2].map(axis => cells[at + axis] - (low[axis] + high[axis]) / 2);
  let radius = 0;
  for (let at = 0; at < cells.length; at += 3) radius = Math.max(radius, Math.hypot(...offset(at)));
  const scale = height * 0.49 / radius;

  function project(at) {
    const [x, y, z] = offset(at).map(value => value * scale);
    const across = x * Math.cos(yaw) + z * Math.sin(yaw), toward = z * Math.cos(yaw) - x * Math.sin(yaw);
    const up = y * Math.cos(pitch) - toward * Math.sin(pitch);
    return [width / 2 + across, height / 2 - up, y * Math.sin(pitch) + toward * Math.cos(pitch)];
  }

  paint.forEach((colour, face) => {
    const [a, b, c] = [0, 3, 6].map(corner => project(face * 9 + corner));
    const [u, v] = [b, c].map(point => point.map((value, axis) => value - a[axis]));
    const normal = [u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]], area = normal[2];
    if (!area) return;
    const lit = (normal[2] * 0.6 - normal[0] * 0.4 - normal[1] * 0.7) * Math.sign(area) / Math.hypot(...normal);
    const shade = [...palette[colour].map(value => (value + 20) * (0.45 + 0.6 * Math.max(lit, 0))), 255];
    const [left, top] = [0, 1].map(axis => Math.max(Math.floor(Math.min(a[axis], b[axis], c[axis])), 0));
    const right = Math.min(Math.max(a[0], b[0], c[0]), width), bottom = Math.min(Math.max(a[1], b[1], c[1]), height);
    for (let y = top; y < bottom; y++) {
      for (let x = left; x < right; x++) {
        const dx = x + 0.5 - a[0], dy = y + 0.5 - a[1];
        const s = (dx * v[1] - dy * v[0]) / area, t = (dy * u[0] - dx * u[1]) / area;
        const depth = a[2] + s * u[2] + t * v[2], at = y * width + x;
        if (s >= 0 && t >= 0 && s + t <= 1 && depth > nearest[at]) {
          nearest[at] = depth;
          image.data.set(shade, at * 4);
        }
      }
    }
  });
  context.putImageData(image, 0, 0);
}

all("#models figure").forEach((figure, place) => {
  const model = data.mesh[place], canvas = figure.querySelector("canvas"), rows = all("tbody tr", figure);
  let depth = model.depths.find(each => each.bits === model.bits), yaw = 2.4, pitch = 0.5;
  const draw = () => drawModel(canvas, depth, yaw, pitch);
  rows.forEach((row, at) => {
    const choose = () => {
      depth = model.depths[at];
      for (const each of rows) each.classList.toggle("chosen", each === row);
      draw();
    };
    row.addEventListener("click", choose);
    row.addEventListener("focus", choose);
  });
  canvas.addEventListener("pointerdown", event => canvas.setPointerCapture(event.pointerId));
  canvas.addEventListener("pointermove", event => {
    if (!event.buttons) return;
    yaw += event.movementX / 80;
    pitch += event.movementY / 80;
    draw();
  });
  search.addEventListener("input", () => figure.hidden = !model.file.toLowerCase().includes(query()));
  draw();
});
