// Each model, drawn with a depth buffer. It needs no WebGL, of which a page gets only a few contexts.
function framing(points) {
  const low = [Infinity, Infinity, Infinity], high = [-Infinity, -Infinity, -Infinity];
  points.forEach((value, at) => {
    low[at % 3] = Math.min(low[at % 3], value);
    high[at % 3] = Math.max(high[at % 3], value);
  });
  const middle = low.map((value, axis) => (value + high[axis]) / 2);
  let radius = 0;
  for (let at = 0; at < points.length; at += 3) {
    radius = Math.max(radius, Math.hypot(...middle.map((value, axis) => points[at + axis] - value)));
  }
  return { middle, radius };
}

// Without `normals` it is flat-shaded. Each of `textures` has the face that it ends before, and perhaps `pixels`.
function drawModel(canvas, { points, normals, uvs, paint, palette, textures = [], middle, radius }, yaw, pitch) {
  const { width, height } = canvas, context = canvas.getContext("2d");
  const image = context.createImageData(width, height), nearest = new Float32Array(width * height).fill(-Infinity);
  const scale = height * 0.49 / radius, [cosYaw, sinYaw, cosPitch, sinPitch] = [yaw, pitch].flatMap(a => [Math.cos(a), Math.sin(a)]);

  function turned([x, y, z]) {
    const toward = z * cosYaw - x * sinYaw;
    return [x * cosYaw + z * sinYaw, toward * sinPitch - y * cosPitch, y * sinPitch + toward * cosPitch];
  }

  function project(at) {
    const [x, y, z] = turned(middle.map((value, axis) => (points[at + axis] - value) * scale));
    return [width / 2 + x, height / 2 + y, z];
  }

  paint.forEach((colour, face) => {
    const [a, b, c] = [0, 3, 6].map(corner => project(face * 9 + corner));
    const [u, v] = [b, c].map(point => point.map((value, axis) => value - a[axis]));
    const own = [u[2] * v[1] - u[1] * v[2], u[0] * v[2] - u[2] * v[0], u[1] * v[0] - u[0] * v[1]], area = -own[2];
    if (!area) return;
    const light = [0, 3, 6].map(corner => {
      const normal = normals ? turned(normals.slice(face * 9 + corner, face * 9 + corner + 3)) : own;
      const lit = (normal[2] * 0.6 - normal[0] * 0.4 - normal[1] * 0.7) * Math.sign(own[2]) / Math.hypot(...normal);
      return 0.45 + 0.6 * Math.max(lit || 0, 0);
    });
    const texture = textures.find(each => face < each.end)?.pixels, tint = palette[colour];
    const [left, top] = [0, 1].map(axis => Math.max(Math.floor(Math.min(a[axis], b[axis], c[axis])), 0));
    const right = Math.min(Math.max(a[0], b[0], c[0]), width), bottom = Math.min(Math.max(a[1], b[1], c[1]), height);
    for (let y = top; y < bottom; y++) {
      for (let x = left; x < right; x++) {
        const dx = x + 0.5 - a[0], dy = y + 0.5 - a[1];
        const s = (dx * v[1] - dy * v[0]) / area, t = (dy * u[0] - dx * u[1]) / area;
        const depth = a[2] + s * u[2] + t * v[2], at = y * width + x;
        if (s < 0 || t < 0 || s + t > 1 || depth <= nearest[at]) continue;
        const blend = (values, first, stride) => values[first] * (1 - s - t) + values[first + stride] * s + values[first + 2 * stride] * t;
        const texel = texture && texelAt(texture, blend(uvs, face * 6, 2), blend(uvs, face * 6 + 1, 2)), shade = blend(light, 0, 1);
        if (texture && texture.data[texel + 3] < 26) continue;
        nearest[at] = depth;
        for (let channel = 0; channel < 3; channel++) {
          image.data[at * 4 + channel] = (tint[channel] * (texture ? texture.data[texel + channel] / 255 : 1) + 20) * shade;
        }
        image.data[at * 4 + 3] = 255;
      }
    }
  });
  context.putImageData(image, 0, 0);
}

function texelAt({ width, height }, u, v) {
  return (Math.floor((v - Math.floor(v)) * height) * width + Math.floor((u - Math.floor(u)) * width)) * 4;
}

// A matrix is its first three rows, as twelve numbers.
function matrixProduct(a, b) {
  return a.map((_, at) => {
    const row = at - at % 4, column = at % 4;
    return a[row] * b[column] + a[row + 1] * b[4 + column] + a[row + 2] * b[8 + column] + (column === 3 ? a[at] : 0);
  });
}

function localMatrix([tx, ty, tz, x, y, z, w, sx, sy, sz]) {
  const k = 2 / (x * x + y * y + z * z + w * w);
  return [
    (1 - k * (y * y + z * z)) * sx, k * (x * y - z * w) * sy, k * (x * z + y * w) * sz, tx,
    k * (x * y + z * w) * sx, (1 - k * (x * x + z * z)) * sy, k * (y * z - x * w) * sz, ty,
    k * (x * z - y * w) * sx, k * (y * z + x * w) * sy, (1 - k * (x * x + y * y)) * sz, tz,
  ];
}

// As `Model.posed` does it.
function posed(model, clip, time) {
  const transforms = [...model.bind], world = [];
  for (const [slot, times, values] of clip.curves) {
    const next = times.findIndex(each => each > time), last = next < 0 ? times.length - 1 : Math.max(next - 1, 0);
    transforms[slot] += values[last] + (next > 0 ? (values[next] - values[last]) * (time - times[last]) / (times[next] - times[last]) : 0);
  }
  model.parents.forEach((parent, node) => {
    const local = localMatrix(transforms.slice(node * 10, node * 10 + 10));
    world.push(parent < 0 ? local : matrixProduct(world[parent], local));
  });
  const moves = world.map((matrix, node) => matrixProduct(matrix, model.unbind[node]));
  const blends = model.joints.map((joints, skin) => moves[0].map((_, at) =>
    joints.reduce((sum, joint, each) => sum + moves[joint][at] * model.weights[skin][each], 0)));
  const moved = (vectors, w) => vectors.map((_, at) => {
    const first = at - at % 3, matrix = blends[model.skins[first / 3]], row = at % 3 * 4;
    return matrix[row] * vectors[first] + matrix[row + 1] * vectors[first + 1] + matrix[row + 2] * vectors[first + 2] + matrix[row + 3] * w;
  });
  return { points: moved(model.points, 1), normals: moved(model.normals, 0) };
}

// Each of these gives what to draw now, and takes the index of the row that is chosen.
function depthViewer(model) {
  const shape = ({ cells, paint, palette }) => ({ points: cells, paint, palette, ...framing(cells) });
  let shown = shape(model.depths.find(each => each.bits === model.bits));
  return { now: () => shown, choose: at => shown = shape(model.depths[at]) };
}

function clipViewer(model, figure, redraw) {
  const images = all("img", figure), rest = model.clips[0], frame = framing(posed(model, rest, 0).points);
  frame.radius *= model.clips.length > 1 ? 1.15 : 1;
  const textures = model.materials.map(({ end, image }) => {
    const texture = { end }, element = image ? images.shift() : null;
    const read = () => {
      const context = new OffscreenCanvas(element.naturalWidth, element.naturalHeight).getContext("2d");
      context.drawImage(element, 0, 0);
      texture.pixels = context.getImageData(0, 0, element.naturalWidth, element.naturalHeight);
    };
    if (element?.complete) read();
    else if (element) element.addEventListener("load", () => (read(), redraw()));
    return texture;
  });
  let clip = rest, start = 0, request = 0;
  const play = () => {
    redraw();
    request = requestAnimationFrame(play);
  };
  return {
    now: () => ({ ...model, ...frame, textures, ...posed(model, clip, (performance.now() - start) / 1000 % (clip.seconds || 1)) }),
    choose: at => {
      [clip, start] = [model.clips[at + 1], performance.now()];
      cancelAnimationFrame(request);
      request = requestAnimationFrame(play);
    },
    stop: () => cancelAnimationFrame(request),
  };
}

const modelViewers = all("#models figure").map((figure, place) => {
  const model = data.mesh[place], canvas = figure.querySelector("canvas"), rows = all("tbody tr[tabindex]", figure);
  let yaw = model.depths ? 2.4 : 0.6, pitch = 0.5;
  const draw = () => drawModel(canvas, viewer.now(), yaw, pitch);
  const viewer = model.depths ? depthViewer(model) : clipViewer(model, figure, draw);
  rows.forEach((row, at) => {
    const choose = () => {
      for (const other of modelViewers) other.stop?.();  // one plays at a time
      viewer.choose(at);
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
  return viewer;
});
