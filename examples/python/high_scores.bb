; Keeps high scores in an SQLite database.
scores = OpenScores(SaveFolder("High scores") + "scores.db")
name$ = Input("Your name: ")
AddScore scores, name, Input("Your points: ")
Print
For rank = 1 To 5
    If ScoreAt(scores, rank) <> "" Then Print rank + ". " + ScoreAt(scores, rank)
Next
FreePythonObject scores
