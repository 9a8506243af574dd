"""Finding each tag's frames among those of an exported sheet.

A tag's `from` and `to` count the frames of the .aseprite file, but the sheet may leave frames out
(Ignore Empty, or an export of one tag), repeat them (Split Tags, Split Layers), or hold several
files. Only the frames' names tell. By default they are `{title} ({layer}) #{tag} {frame}.aseprite`,
without the parts that do not apply. A user's own format is searched for a tag's name and a number.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import NamedTuple

from cart.assets.images.aseprite.tags import Tag

_EXTENSION = re.compile(r"\.(ase|aseprite|png|gif)$", re.IGNORECASE)
_NUMBERED = re.compile(r"(.*?)(\d{1,9})(\D*)", re.DOTALL)
_LAYER = re.compile(r"(.*?) \((.*)\)", re.DOTALL)
MAX_NAME_LENGTH = 300
MAX_LAYERS = 64


class Unclear(Exception):
    """The export does not say which frames the tags mean."""


@dataclass(frozen=True)
class ListedTag(Tag):
    """A tag as the export lists it."""

    frames: range


class FrameName(NamedTuple):
    title: str
    layer: str
    tag: str
    number: int | None
    is_default: bool


@dataclass
class TagPlacement:
    tags: list[Tag] = field(default_factory=list)  # whose frames now count the sheet's
    # Each of the sheet's frames: the number of its file, and its place in that file's timeline.
    origins: dict[int, tuple[int, int]] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)


def frame_order(names: Sequence[str]) -> list[int]:
    """By number, if named as "ship 10.ase" is: a tool may have sorted the keys as text."""
    parts = [match for name in names if (match := _NUMBERED.fullmatch(name[-MAX_NAME_LENGTH:]))]
    stems = {(part[1], part[3]) for part in parts}
    if len(stems) > 1 or len({part[2] for part in parts}) < len(names):
        return list(range(len(names)))
    return sorted(range(len(names)), key=lambda n: int(parts[n][2]))


def place_tags(
    texts: Sequence[str], tags: Sequence[ListedTag], layers: Collection[str], version: str
) -> TagPlacement:
    """`texts` are the frames' names, and `layers` are those that the export lists, if any."""
    names = _parse(texts, tags, layers)
    fits = all(tag.frames[-1] < len(names) for tag in tags if tag.frames)
    is_default = all(name.is_default for name in names)
    if not is_default and len({name.tag for name in names}) == 1 and fits:
        names = [name._replace(tag="") for name in names]  # such as "hero_idle_0", throughout
    titles = list(dict.fromkeys(name.title for name in names))
    try:
        owned = _by_file(names, titles, tags)
    except Unclear:
        if is_default or not fits:
            raise
        owned = None
    if owned is None:  # another tool's names for the frames of one timeline
        names, owned = [FrameName("", "", "", None, False)] * len(names), {"": list(tags)}
    is_adjusted = fits and len(titles) == 1 and _adjusts_tags(version)
    timelines: dict[tuple[str, str], dict[int, FrameName]] = defaultdict(dict)
    for index, name in enumerate(names):
        timelines[name.title, name.layer][index] = name
    placement, layer_counts = TagPlacement(), Counter(title for title, _ in timelines)
    files = {title: number for number, title in enumerate(owned)}
    begun = set()
    if max(layer_counts.values()) > MAX_LAYERS:
        raise Unclear(f"it has more than {MAX_LAYERS} layers")
    for (title, layer), cels in timelines.items():
        is_split = layer_counts[title] > 1
        places = _places(cels, owned[title], is_adjusted and not is_split, is_split, placement)
        placement.origins |= {index: (files[title], place) for index, place in places.items()}
        found = _found(cels, places, owned[title], placement)
        if title not in begun:
            placement.tags += found
        if is_split:
            placement.tags += [Tag(layer, list(cels))]
            placement.tags += [replace(tag, name=f"{layer} {tag.name}") for tag in found]
            placement.remarks += ["its layers are split, so each has animations of its own"]
        begun.add(title)
    placement.remarks = list(dict.fromkeys(placement.remarks))
    return placement


def _adjusts_tags(version: str) -> bool:
    """These versions take what Ignore Empty leaves out from the tags' numbers too."""
    if found := re.match(r"v?1\.2\.(\d{1,3})", version):
        return 14 <= int(found[1]) <= 34
    found = re.match(r"v?1\.3-beta(\d{1,3})", version)
    return found is not None and int(found[1]) <= 14


def _parse(
    texts: Sequence[str], tags: Sequence[ListedTag], layers: Collection[str]
) -> list[FrameName]:
    known = sorted({tag.name for tag in tags if tag.name}, key=len, reverse=True)
    texts = [text[-MAX_NAME_LENGTH:] for text in texts]
    names = [_default_name(text, known, layers) or _own_name(text, known) for text in texts]
    if len({name.title for name in names}) > 1:  # what looks like a title may hold the tag
        own = [_own_name(text, known) for text in texts]
        if len({name.title for name in own}) == 1:
            return own
    return names


def _default_name(text: str, tags: Sequence[str], layers: Collection[str]) -> FrameName | None:
    """`tags` are their names, the longest first. A lone frame has no number."""
    stem, is_aseprite = _EXTENSION.sub("", text), text.lower().endswith((".ase", ".aseprite"))
    for tag in tags if " #" in stem else ():
        title, mark, rest = stem.rpartition(f" #{tag}")
        if mark and re.fullmatch(r"( \d{1,9})?", rest):
            return FrameName(*_title_and_layer(title, layers), tag, int(rest or 0), True)
    if found := re.fullmatch(r"(.*) (\d{1,9})", stem, re.DOTALL):
        if stem != text:
            return FrameName(*_title_and_layer(found[1], layers), "", int(found[2]), is_aseprite)
    elif is_aseprite and not stem[-1:].isdigit():
        return FrameName(*_title_and_layer(stem, layers), "", 0, True)
    return None


def _own_name(text: str, tags: Sequence[str]) -> FrameName:
    """Its tag is the last that stands in it as a whole word, and its title is what is left."""
    title, tag, rest = "", "", (stem := _EXTENSION.sub("", text))
    for each in tags:
        before, found, after = stem.rpartition(each)
        if found and len(after) < len(rest) and not (before[-1:].isalpha() or after[:1].isalpha()):
            title, tag, rest = before, each, after
    number = None
    if parts := _NUMBERED.fullmatch(rest):
        number, rest = int(parts[2]), parts[1] + parts[3]
    return FrameName("_".join(re.findall(r"[^\W_]+", f"{title} {rest}")), "", tag, number, False)


def _title_and_layer(text: str, layers: Collection[str]) -> tuple[str, str]:
    found = _LAYER.fullmatch(text)
    return (found[1], found[2]) if found and (not layers or found[2] in layers) else (text, "")


def _by_file(
    names: Sequence[FrameName], titles: list[str], tags: Sequence[ListedTag]
) -> dict[str, list[ListedTag]]:
    """Tags are listed file by file, and each file's in order of their first frame."""
    owned: dict[str, list[ListedTag]] = {title: [] for title in titles}
    if len(titles) == 1 or not tags:
        return owned | {titles[0]: list(tags)}
    longest = sorted(titles, key=len, reverse=True)
    owners = [next((t for t in longest if t and tag.name.startswith(t)), None) for tag in tags]
    if None not in owners and all(name.is_default for name in names):  # --tagname-format
        for owner, tag in zip(owners, tags, strict=True):
            owned[str(owner)].append(tag)
        return owned
    groups = [[tags[0]]]
    for last, tag in pairwise(tags):
        if (tag.frames.start, -tag.frames.stop) <= (last.frames.start, -last.frames.stop):
            groups.append([])
        groups[-1].append(tag)
    if len(groups) == len(titles):
        return dict(zip(titles, groups, strict=True))
    lengths, named = Counter[str](), defaultdict(set)
    for name in names:
        lengths[name.title] = max(lengths[name.title], (name.number or 0) + 1)
        named[name.title].add(name.tag)
    for group in groups:
        end, words = max(tag.frames.stop for tag in group), {tag.name for tag in group}
        able = [t for t in titles if named[t] & words] or [t for t in titles if end <= lengths[t]]
        if len(able) != 1 or owned[able[0]]:
            raise Unclear("it holds several files, and does not say whose each tag is")
        owned[able[0]] = group
    return owned


def _places(
    cels: dict[int, FrameName],
    tags: list[ListedTag],
    is_adjusted: bool,
    is_split: bool,
    placement: TagPlacement,
) -> dict[int, int]:
    """Where in the timeline of one file's layer each of its frames is."""
    if any(name.tag for name in cels.values()):
        return _places_in_one_count(cels, tags) or _places_by_tag(cels, tags)
    numbers = [name.number for name in cels.values() if name.number is not None]
    counted = {index: place for place, index in enumerate(cels)}
    if is_adjusted or len(numbers) < len(cels) or any(a >= b for a, b in pairwise(numbers)):
        numbers = list(range(len(cels)))
    end = max((tag.frames.stop for tag in tags), default=0)
    has_gaps = numbers[-1] - numbers[0] >= len(numbers)
    if not next(iter(cels.values())).is_default or end == numbers[-1] == len(cels):
        # A user's own format may count from 1.
        if not has_gaps and end <= len(cels):
            return counted
        if numbers[0] and (not has_gaps or numbers[-1] == end):
            numbers = [number - 1 for number in numbers]
    if end <= len(cels) or has_gaps or numbers[0] or is_split:
        return dict(zip(cels, numbers, strict=True))
    # Either one tag was exported, or the last frames were empty.
    whole = [tag for tag in tags if len(tag.frames) == len(cels)]
    if len({tag.frames for tag in whole}) == 1:
        placement.remarks.append(f"its frames are taken for tag {whole[0].name}, by their count")
        return dict(zip(cels, whole[0].frames, strict=True))
    if whole or any(tag.frames.start >= len(cels) for tag in tags):
        raise Unclear("it holds only some of its file's frames, and does not say which")
    return counted


def _places_in_one_count(cels: dict[int, FrameName], tags: list[ListedTag]) -> dict[int, int]:
    """If one count through all the frames puts each in the tag that it is named for."""
    if any(name.is_default for name in cels.values()):  # which count from each tag's start
        return {}
    numbers = [name.number or 0 for name in cels.values()]
    counts: list[Sequence[int]] = []
    if all(one < other for one, other in pairwise(numbers)):
        counts += [numbers, [number - 1 for number in numbers]]
    if all(tag.frames.stop <= len(cels) for tag in tags):
        counts.append(range(len(cels)))
    tagged = {(tag.name, place) for tag in tags for place in tag.frames}
    for places in counts:
        pairs = zip(cels.values(), places, strict=True)
        if all(not name.tag or (name.tag, place) in tagged for name, place in pairs):
            return dict(zip(cels, places, strict=True))
    return {}


def _places_by_tag(cels: dict[int, FrameName], tags: list[ListedTag]) -> dict[int, int]:
    runs: list[dict[int, int]] = []  # the numbers in the names of neighbours with the same tag
    last = None
    for index, name in cels.items():
        restarts = last and name.number is not None and name.number <= (last.number or 0)
        if last is None or name.tag != last.tag or restarts:
            runs.append({})
        runs[-1][index], last = len(runs[-1]) if name.number is None else name.number, name
    namesakes = defaultdict(list)
    for tag in tags:
        namesakes[tag.name].append(tag.frames)
    places: dict[int, int] = {}
    for run in runs:
        name, low, high = cels[next(iter(run))], min(run.values()), max(run.values())
        if not name.tag:  # untagged frames are exported only with the whole timeline
            places |= run
            continue
        if not (waiting := namesakes[name.tag]):
            raise Unclear(f"its frames name a tag {name.tag} that their file lacks")
        span = waiting.pop(0) if len(waiting) > 1 else waiting[0]
        # A name counts from the start of the tag or of the file, and from 0 or from 1.
        offsets = [n for n in (span.start, 0, span.start - 1, -1) if low + n in span]
        offsets = [n for n in offsets if high + n in span]
        if len(run) == len(span):
            places |= dict(zip(run, span, strict=True))
        elif offsets:
            places |= {index: number + offsets[0] for index, number in run.items()}
        else:
            raise Unclear(f"the frames named for tag {name.tag} do not fit it")
    return places


def _found(
    cels: dict[int, FrameName],
    places: dict[int, int],
    tags: list[ListedTag],
    placement: TagPlacement,
) -> list[Tag]:
    """The tags that have frames in the sheet."""
    anywhere = {place: index for index, place in reversed(places.items())}
    own = {(cels[index].tag, place): index for index, place in places.items()}
    named = {name.tag for name in cels.values()}
    found = []
    for tag in tags:
        frames = [own.get((tag.name, n), anywhere[n]) for n in tag.frames if n in anywhere]
        lacks = len(tag.frames) - len(frames)
        if not frames or (lacks and named != {""} and tag.name not in named):
            placement.remarks.append(f"tag {tag.name} was not exported")
            continue
        if lacks:
            placement.remarks.append(f"tag {tag.name} plays without {lacks} of its frames")
        found.append(Tag(tag.name, frames, tag.direction, tag.repeat))
    return found
