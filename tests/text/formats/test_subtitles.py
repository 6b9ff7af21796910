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
