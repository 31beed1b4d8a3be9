{% include "audio_figures.js" %}

showAudio("#sounds", data.sound);
