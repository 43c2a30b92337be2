.python "scores"
OpenScores.Scores(path$) : "open_scores"
AddScore(scores.Scores, name$, points%) : "add_score"
ScoreAt$(scores.Scores, rank%) : "score_at"

.python "marble"
PaintMarble(pixels*, size%, veins#) : "paint_marble"

.python "physics"
NewWorld.World(gravity#) : "new_world"
NewBox.Box(world.World, x#, y#, degrees#) : "new_box"
BoxX#(box.Box) : "box_x"
BoxY#(box.Box) : "box_y"
BoxRoll#(box.Box) : "box_roll"

; A method needs no wrapper.
.python "pymunk"
StepWorld(world.World, seconds#) : "Space.step"
