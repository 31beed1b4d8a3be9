all("#fonts figure").forEach((figure, place) => {
  const { file, sheet } = data.font[place];
  figure.querySelector("img").src = sheet;
  search.addEventListener("input", () => figure.hidden = !file.toLowerCase().includes(query()));
});
