"""Sound: the device, and the thread that decodes music for the mixer, which is C."""
