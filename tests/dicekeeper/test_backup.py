"""`dicekeeper backup` and `restore`, and the download in the dashboard."""

import os
import shutil
import sqlite3
import threading
import zipfile
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner

from dicekeeper.cli import main
from dicekeeper.table.history import PastGames
from dicekeeper.table.table import Table
from tests.support.fights import given, play, start

TAKEN_AT = 1_700_000_000


@pytest.fixture
def home():
    return Path(os.environ["DICEKEEPER_HOME"])


@pytest.fixture
def backup(home, tmp_path):
    """Of one game, with a setting and a picture. Then a second game is played."""
    with Table(home) as table:
        start(table, *given(0, life=7))
        (home / "settings").mkdir()
        (home / "settings" / "pictures.json").write_text('{"megabytes": 9}')
        table.pictures.add("0123456789abcdef.jpg", b"a roll")
        os.utime(home / "pictures" / "0123456789abcdef.jpg", (TAKEN_AT, TAKEN_AT))
        assert run("backup", tmp_path / "saved.zip").exit_code == 0
        start(table, *given(0, life=3))
    return tmp_path / "saved.zip"


def run(*arguments, typed=None):
    return CliRunner().invoke(main, [str(each) for each in arguments], input=typed)


def lives(folder):
    """Ana's, in each game from the oldest on."""
    with Table(folder) as table:
        ids = [entry.id for entry in PastGames(table).entries()]
        return [table.snapshot(each).state.players[0].life for each in reversed(ids)]


def files(folder):
    paths = (path for path in folder.rglob("*") if path.is_file() and path.name != "table.lock")
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def rezipped(backup, changes):
    with zipfile.ZipFile(backup) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    with zipfile.ZipFile(backup, "w") as archive:
        for name, data in (members | changes(members)).items():
            archive.writestr(name, data)


def test_a_backup_opens_whole_on_another_computer(backup, tmp_path, monkeypatch):
    monkeypatch.setenv("DICEKEEPER_HOME", str(new := tmp_path / "new"))
    assert run("restore", backup).exit_code == 0
    assert set(files(new)) == {
        "games.sqlite",
        "pictures/0123456789abcdef.jpg",
        "settings/pictures.json",
    }
    assert (lives(new), files(new)["pictures/0123456789abcdef.jpg"]) == ([7], b"a roll")
    assert (new / "pictures" / "0123456789abcdef.jpg").stat().st_mtime == TAKEN_AT


def test_a_backup_made_during_play_has_every_game_that_was_there(home, tmp_path, monkeypatch):
    with Table(home) as table:
        for life in range(1, 21):
            start(table, *given(0, life=life))
        start(table)
        playing = threading.Event()

        def keep_playing():
            while not playing.is_set():
                play(table, *given(0, life=1 + table.current.version % 2))

        (player := threading.Thread(target=keep_playing)).start()
        result = run("backup", tmp_path)
        playing.set()
        player.join()
    assert result.exit_code == 0
    monkeypatch.setenv("DICEKEEPER_HOME", str(tmp_path / "new"))
    assert run("restore", *tmp_path.glob("dicekeeper-*.zip")).exit_code == 0
    assert lives(tmp_path / "new")[:-1] == list(range(1, 21))


def test_a_restore_keeps_what_it_replaces_and_that_can_be_restored(backup, home):
    assert run("restore", backup, typed="y\n").exit_code == 0
    assert lives(home) == [7]
    (kept,) = (home / "replaced").iterdir()
    assert run("restore", kept, "--yes").exit_code == 0
    assert (lives(home), len(list((home / "replaced").iterdir()))) == ([7, 3], 2)
    assert run("backup", backup).exit_code == 0
    with zipfile.ZipFile(backup) as archive:
        assert not any("replaced" in name for name in archive.namelist())


@pytest.mark.parametrize("moves", [3, 60, 400])
def test_a_restore_after_a_power_cut_is_not_undone_by_the_old_log(
    backup, home, tmp_path, monkeypatch, moves
):
    with Table(home) as table:
        for number in range(moves):
            play(table, *given(0, life=1 + number % 2))
        shutil.copytree(home, cut := tmp_path / "cut")
    assert (cut / "games.sqlite-wal").stat().st_size
    monkeypatch.setenv("DICEKEEPER_HOME", str(cut))
    assert run("restore", backup, "--yes").exit_code == 0
    assert lives(cut) == [7]
    assert run("restore", *(cut / "replaced").iterdir(), "--yes").exit_code == 0
    assert lives(cut) == [7, 2 - moves % 2]


def test_a_data_folder_that_was_zipped_by_hand_is_restored(backup, home, tmp_path):
    by_hand = shutil.make_archive(tmp_path / "copy", "zip", home.parent, home.name)
    run("restore", backup, "--yes")
    assert run("restore", by_hand, "--yes").exit_code == 0
    assert lives(home) == [7, 3]


@pytest.mark.parametrize("typed", ["n\n", ""])
def test_without_a_yes_nothing_is_replaced(backup, home, typed):
    before = files(home)
    result = run("restore", backup, typed=typed)
    assert (result.exit_code, files(home)) == (2, before)
    assert "--yes" in result.stderr


def test_a_restore_is_refused_while_the_table_runs(backup, home):
    with Table(home):
        result = run("restore", backup, "--yes")
    assert (result.exit_code, lives(home)) == (2, [7, 3])
    assert "Stop it" in result.stderr


def with_a_flipped_byte(backup):
    backup.write_bytes(backup.read_bytes().replace(b"a roll", b"a role"))


def with_database(statement):
    def change(members):
        with closing(sqlite3.connect(":memory:")) as sql:
            sql.deserialize(members["games.sqlite"])
            sql.executescript(statement)
            return {"games.sqlite": sql.serialize()}

    return lambda backup: rezipped(backup, change)


def with_file(name, data):
    return lambda backup: rezipped(backup, lambda _: {name: data})


@pytest.mark.parametrize(
    ("harm", "words"),
    [
        (lambda file: file.write_bytes(file.read_bytes()[:-99]), "not a zip file"),
        (with_a_flipped_byte, "damaged"),
        (lambda file: zipfile.ZipFile(file, "w").close(), "no data of Dicekeeper"),
        (with_file("games.sqlite", b"a shopping list" * 99), "games are damaged"),
        (with_file("games.sqlite", b""), "games are damaged"),
        (with_database("PRAGMA user_version = 99"), "newer Dicekeeper"),
        (with_database("UPDATE steps SET state = '{'"), "games are damaged"),
        (with_file("dicekeeper-backup.json", '{"format": 2}'), "newer Dicekeeper"),
        (with_file("../outside", "x"), "outside its folder"),
        (with_file("C:\\outside", "x"), "outside its folder"),
    ],
)
def test_a_bad_backup_is_named_and_changes_nothing(backup, home, harm, words):
    harm(backup)
    before = files(home)
    result = run("restore", backup, "--yes")
    assert (result.exit_code, files(home)) == (2, before)
    assert "saved.zip cannot be restored" in result.stderr
    assert words in result.stderr


def test_a_restore_that_fails_half_way_puts_everything_back(backup, home, monkeypatch):
    before, rename = files(home), Path.rename

    def refuse_the_new_settings(path, target):
        if target == home / "settings" and "replaced" not in path.parts:
            raise PermissionError(13, "Permission denied")
        return rename(path, target)

    monkeypatch.setattr(Path, "rename", refuse_the_new_settings)
    assert (run("restore", backup, "--yes").exit_code, files(home)) == (2, before)


def test_a_backup_replaces_only_a_backup_and_only_with_a_sound_one(backup, home, tmp_path):
    (letter := tmp_path / "letter.txt").write_text("Dear Bo")
    assert (run("backup", letter).exit_code, letter.read_text()) == (2, "Dear Bo")
    good = backup.read_bytes()
    (home / "games.sqlite").write_bytes(b"a shopping list" * 99)
    result = run("backup", backup)
    assert (result.exit_code, backup.read_bytes()) == (2, good)
    assert "games.sqlite cannot be copied" in result.stderr


def test_a_backup_inside_the_data_folder_does_not_hold_itself(backup, home):
    for _ in range(2):
        assert run("backup", home / "mine.zip").exit_code == 0
    with zipfile.ZipFile(home / "mine.zip") as archive:
        assert not any(".zip" in name or "draft" in name for name in archive.namelist())


def test_the_host_alone_downloads_a_backup_from_the_menu(table, page, new_phone, home, tmp_path):
    start(table, *given(0, life=5))
    page.goto("/")
    page.get_by_text("Menu").click()
    page.get_by_role("link", name="Backup").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download a backup").click()
    download.value.save_as(file := tmp_path / download.value.suggested_filename)
    assert (file.suffix, run("restore", file).exit_code, lives(home)) == (".zip", 0, [5])
    assert new_phone().get("/api/backup.zip").status_code == 403
