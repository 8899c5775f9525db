"""Pictures of dice whose truth is known.

OpenGL draws each die alone, as a sprite. OpenCV then lays sprites on surfaces and spoils the
picture as a cheap camera would.
"""
