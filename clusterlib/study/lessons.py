"""Lessons: TOML files of scenes, each a few sentences over a link."""

import tomllib
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from clusterlib.errors import InputError
from clusterlib.shipped import shipped_folder

LARGEST_FILE = 1_000_000


class LessonScene(BaseModel):
    """`controls` are the keys, as a link has them, of those that presenter mode keeps."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    title: str
    text: str
    task: Annotated[str, Field(alias="try")] = ""
    link: str
    controls: tuple[str, ...] = ()


class Lesson(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    title: str
    summary: str = ""
    scenes: Annotated[tuple[LessonScene, ...], Field(alias="scene", min_length=1)]


def lesson_files(folder: Path | None = None) -> dict[str, Path]:
    """Ours and then the folder's, by name. A number at the start of a file's only orders it."""
    folders = [shipped_folder("lessons"), *([folder] if folder else [])]
    paths = [path for each in folders for path in sorted(each.glob("*.toml"))]
    return {path.stem.lstrip("0123456789").lstrip("-") or path.stem: path for path in paths}


def read_lesson(path: Path) -> Lesson:
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise InputError(f"{path.name} is too large to be a lesson.")
        return Lesson.model_validate(tomllib.loads(path.read_text("utf-8-sig")))
    except ValidationError as error:
        fault = error.errors()[0]
        place = " ".join(str(each + 1) if isinstance(each, int) else each for each in fault["loc"])
        raise InputError(f"{path.name} is not a lesson. At {place}: {fault['msg']}.") from None
    except (tomllib.TOMLDecodeError, UnicodeError) as error:
        raise InputError(f"{path.name} is not TOML in UTF-8: {error}.") from None
    except OSError:
        raise InputError(f"Cannot read {path.name}.") from None
