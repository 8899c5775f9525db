"""Where frames come from: webcams, streams, phones, videos, folders and the practice table."""

from vision.sources.feed import Feed
from vision.sources.naming import WEBCAM, source_named
from vision.sources.source import BadSource, Kind, Source, Trouble

__all__ = ["WEBCAM", "BadSource", "Feed", "Kind", "Source", "Trouble", "source_named"]
