import zipfile
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

ROOT = Path(__file__).resolve().parent.parent


@pytest.fixture(scope="module")
def packed(tmp_path_factory):
    (wheel,) = WheelBuilder(str(ROOT)).build(
        directory=str(tmp_path_factory.mktemp("dist")), versions=["standard"]
    )
    with zipfile.ZipFile(wheel) as archive:
        return set(archive.namelist())


def files_in(folder):
    return {file.relative_to(ROOT).as_posix() for file in (ROOT / folder).rglob("*.*")}


def test_the_wheel_has_only_the_package_at_its_top(packed):
    tops = {name.split("/")[0] for name in packed}
    assert {top for top in tops if not top.endswith(".dist-info")} == {"assistant"}


@pytest.mark.parametrize("folder", ["config", "grammars", "models"])
def test_data_lies_inside_the_package(packed, folder):
    assert {f"assistant/data/{name}" for name in files_in(folder)} <= packed
    assert files_in(folder)


def test_each_licence_text_is_installed(packed):
    licences = {name.rpartition("/")[2] for name in packed if ".dist-info/licenses/" in name}
    assert licences == {"LICENSE", "NOTICE.md", "lexicon-licence.txt", "reader-licence.txt"}


def test_the_page_and_the_type_marker_are_shipped(packed):
    assert {"assistant/py.typed", *files_in("assistant/web/static")} <= packed
