"""Names in another letter case, in folders that are searched often enough to be indexed."""

PROGRAM = """
CreateDir "d" : CreateDir "e"
For i = 1 To 400 : CloseFile WriteFile("d/File" + i) : Next
For i = 1 To 400 : found = found + FileType("D/FILE" + i) + FileType("e/FILE" + i) : Next
Print found

DeleteFile "d/file7" : Print FileType("d/FILE7")
out = WriteFile("d/fILE7") : WriteInt out, 0 : CloseFile out : Print FileSize("d/FILE7")

CloseFile WriteFile("d/Menü") : Print FileType("d/MENÜ")

Print FileType("d/PICTURE.BMP")
Graphics 8, 8 : SaveBuffer BackBuffer(), "d/picture.bmp" : Print FileType("d/PICTURE.BMP")

DeleteDir "e" : CreateDir "e" : CloseFile WriteFile("e/new")
ChangeDir "e" : Print FileType("NEW") + " " + FileType("FILE1") + " " + FileType("../d/FILE1")
"""


def test_a_search_sees_what_has_come_and_gone_since_the_last(blitz):
    assert blitz.lines(PROGRAM) == ["400", "0", "4", "1", "0", "1", "1 0 1"]
