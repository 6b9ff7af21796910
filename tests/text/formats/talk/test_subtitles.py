def test_a_sentence_runs_across_cues(lines):
    text = (
        "1\r\n00:00:01,000 --> 00:00:03,000\r\n<i>I told you that</i>\r\nit would rain.\r\n\r\n"
        "2\r\n00:00:04,000 --> 00:00:06,000\r\n{\\an8}And route\r\n\r\n"
        "3\r\n00:00:06,000 --> 00:00:07,000\r\n66\r\nis closed.\r\n"
    )
    assert lines(text, "a.srt") == ["i told you that it would rain", "and route 66 is closed"]


def test_cues_with_no_stops_stay_apart(lines):
    text = (
        "WEBVTT\n\nNOTE made by machine\n\nintro\n00:01.000 --> 00:03.000 align:start\n"
        "<v Ann>fish &amp; chips\n\n00:04.000 --> 00:05.000\nyes please"
    )
    assert lines(text, "a.vtt") == ["fish chips", "yes please"]


def cues(*texts, between="\n\n"):
    timed = (f"{n}\n00:00:0{n},000\t-->  00:00:0{n},900\n{text}" for n, text in enumerate(texts))
    return between.join(timed)


def test_padded_cues_and_missing_blank_lines(lines):
    for between in ("\n \n", "\n", "\n\n\n"):
        assert lines(cues(" \nfish", "\nand chips", between=between)) == ["fish", "and chips"]


def test_rolling_lines_are_read_once(lines):
    rolled = cues("we plant", "we plant\nthe beans", "the beans\n ", "the beans\nand wait")
    assert lines(rolled) == ["we plant", "the beans", "and wait"]
    assert lines(cues("We", "We plant", "We plant beans.")) == ["we plant beans"]


def test_a_line_that_is_really_said_twice_stays(lines):
    assert lines(cues("No.", "No.", "Note: go.")) == ["no", "no", "note go"]


def test_speakers_become_metadata(read):
    for first, second in [
        ("Ann Reed: ", "Bo: "),
        ("<v Ann Reed>", "<v.loud Bo>"),
        (">> Ann Reed: ", "- Bo: "),
    ]:
        corpus = read(cues(f"{first}How do you", f"{first}travel? [coughs]", f"{second}By tram."))
        assert corpus.passages.to_pylist() == ["How do you travel?", "By tram."]
        assert corpus.metadata == {"speaker": ("Ann Reed", "Bo")}


def test_other_kinds_of_subtitles(lines):
    assert lines("0:00:01.000,0:00:02.000\nFog.\n\n0:00:02.000,0:00:03.000\nSun.") == ["fog", "sun"]
    line = r"Dialogue: 0,0:00:01.00,0:00:02.00,Default,Ann,0,0,0,,{\i1}Fog,\Nthen sun."
    assert lines(f"[Script Info]\nTitle: x\n[Events]\n{line}") == ["fog then sun"]


def test_a_timetable_is_not_subtitles(read):
    assert "coffee" in read("10:30 -> 11:00 coffee\nThen the budget.\n").words
