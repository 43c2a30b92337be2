"""The dialects: that of a whole program, and those that a file declares for itself."""

CLASSIC = "classic"
TSS = "tss"
OF_PROGRAMS = (CLASSIC, TSS)

SECURE = "secure"
MODERN = "modern"
OF_FILES = (CLASSIC, SECURE, MODERN)

TSS_VERSION = 1136
PASS_TSS = "for a program written for Blitz3D TSS, pass --dialect tss"
