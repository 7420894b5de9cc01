"""Sound in and out: recordings, the microphone, the speaker and echo cancelling."""
