// Each sound's spectrogram and play button. One plays at a time.
function showAudio(section, sounds) {
  all(`${section} figure`).forEach((figure, place) => {
    const sound = sounds[place];
    const [image, cursor, button, audio] = ["img", "i", "button", "audio"].map(name => figure.querySelector(name));
    image.src = sound.picture;
    audio.src = sound.audio;

    function playFrom(seconds) {
      for (const other of all("audio")) if (other !== audio) other.pause();
      audio.currentTime = seconds;
      audio.play().catch(show);
    }
    function show() {
      button.textContent = audio.paused ? "Play" : "Stop";
      cursor.hidden = audio.paused;
      cursor.style.left = `${100 * audio.currentTime / sound.seconds}%`;
      if (!audio.paused) requestAnimationFrame(show);
    }
    audio.addEventListener("play", show);
    audio.addEventListener("pause", show);
    button.addEventListener("click", () => audio.paused ? playFrom(0) : audio.pause());
    image.addEventListener("click", event => playFrom(sound.seconds * event.offsetX / image.clientWidth));
    search.addEventListener("input", () => figure.hidden = !sound.file.toLowerCase().includes(query()));
  });
}
