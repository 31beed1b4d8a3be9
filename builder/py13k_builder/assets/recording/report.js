{% include "audio_figures.js" %}

showAudio("#recordings", data.recording);
