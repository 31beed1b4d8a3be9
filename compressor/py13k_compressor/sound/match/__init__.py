"""Find the effect that is nearest to a recording: fit its envelope and its pitch, then search by synthesis."""
