// Small art is enlarged by a whole number, so that its pixels stay square.
all("#images figure").forEach((figure, place) => {
  const { file, width, height, picture, heat } = data.image[place];
  const fit = Math.min(Math.sqrt(110000 / (width * height)), 640 / width, 420 / height, 8);
  all("img", figure).forEach((view, at) => {
    view.src = at ? heat : picture;
    view.width = Math.max(width * (fit >= 1 ? Math.floor(fit) : fit), 1);
  });
  search.addEventListener("input", () => figure.hidden = !file.toLowerCase().includes(query()));
});
