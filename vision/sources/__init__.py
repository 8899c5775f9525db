"""Where frames come from: webcams, streams, phones, videos, folders and the practice table."""

from dicekeeper.vision.sources.feed import Feed
from dicekeeper.vision.sources.naming import WEBCAM, source_named
from dicekeeper.vision.sources.source import BadSource, Kind, Source, Trouble

__all__ = ["WEBCAM", "BadSource", "Feed", "Kind", "Source", "Trouble", "source_named"]
