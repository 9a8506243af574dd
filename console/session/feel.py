"""What makes a game feel the same in the window and in an exported page, which is given these."""

MAX_FRAMES_AT_ONCE = 8  # after a longer stall the game resumes rather than races

# A redraw that took about n frames runs n while the debt stays within this many frames. Without
# the slack, timer jitter on a 60 Hz display would run 0 frames, then 2.
SLACK_FRAMES = 0.75

# How far a stick moves along an axis to press a direction, and back to release it. They are apart
# so that a stick held at the edge does not chatter.
STICK_ON, STICK_OFF = 0.45, 0.35

MAX_WAITING_CLICKS = 4  # presses and releases of the pointer that no frame has seen yet
