import random

import numpy as np

from scene.expected import near, rotation, source

SHOW_AXES = """
    For row = 0 To 2
        Show GetMatElement(e, row, 0), GetMatElement(e, row, 1), GetMatElement(e, row, 2)
    Next
"""
# A child at 1, 2, 3 of a parent that is moved, turned and scaled unevenly.
FAMILY = """
    p = CreatePivot() : PositionEntity p, 10, 20, 30 : RotateEntity p, 20, 50, -70
    ScaleEntity p, 2, 3, 4
    e = CreatePivot(p) : PositionEntity e, 1, 2, 3
"""
PARENT_AXES = rotation(20, 50, -70) @ np.diag([2, 3, 4])
CHILD_PLACE = PARENT_AXES @ [1, 2, 3] + [10, 20, 30]


@source("""
    e = CreatePivot()
    RotateEntity e, 0, 90, 0 : MoveEntity e, 0, 0, 1 : ShowPlace e
    RotateEntity e, 90, 0, 0 : MoveEntity e, 0, 0, 1 : ShowPlace e
    RotateEntity e, 0, 0, 90 : MoveEntity e, 1, 0, 0 : ShowPlace e
""")
def test_yaw_turns_left_pitch_down_and_roll_anticlockwise(rows):
    assert rows == near((-1, 0, 0), (-1, -1, 0), (-1, 0, 0))


@source(f"""
    e = CreatePivot() : RotateEntity e, 25, -130, 100 : ShowAngles e
    {SHOW_AXES}
""")
def test_angles_come_back_and_give_the_matrix(rows):
    assert rows == near((25, -130, 100), *rotation(25, -130, 100).T)


@source("e = CreatePivot() : RotateEntity e, 120, 0, 0 : Show EntityPitch(e), Abs EntityYaw(e)")
def test_pitch_past_the_vertical_turns_the_yaw_round(rows):
    assert rows == near((60, 180))


@source(f"""
    e = CreatePivot() : RotateEntity e, 10, 20, 30 : TurnEntity e, 40, 50, 60
    {SHOW_AXES}
""")
def test_turning_is_about_the_entitys_own_axes(rows):
    assert rows == near(*(rotation(10, 20, 30) @ rotation(40, 50, 60)).T)


@source(f"""
    p = CreatePivot() : RotateEntity p, 10, 20, 30
    e = CreatePivot(p) : TurnEntity e, 40, 50, 60, True
    {SHOW_AXES}
""")
def test_turning_globally_is_about_the_worlds_axes(rows):
    assert rows == near(*(rotation(40, 50, 60) @ rotation(10, 20, 30)).T)


@source("""
    e = CreatePivot() : RotateEntity e, 10, 20, 30 : ScaleEntity e, 5, 5, 5
    MoveEntity e, 1, 2, 3 : ShowPlace e
    PositionEntity e, 0, 0, 0 : TranslateEntity e, 1, 2, 3 : ShowPlace e
""")
def test_moving_follows_rotation_but_not_scale(rows):
    assert rows == near(rotation(10, 20, 30) @ [1, 2, 3], (1, 2, 3))


@source(f"""
    {FAMILY}
    ShowPlace e, False : ShowPlace e : ShowAngles e, False : ShowAngles e
    Show GetMatElement(e, 3, 0), GetMatElement(e, 3, 1), GetMatElement(e, 3, 2)
    TranslateEntity p, 1, 0, 0 : ShowPlace e
""")
def test_a_child_follows_its_parent(rows):
    moved = np.add(CHILD_PLACE, [1, 0, 0])
    assert rows == near((1, 2, 3), CHILD_PLACE, (0, 0, 0), (20, 50, -70), CHILD_PLACE, moved)


@source(f"""
    {FAMILY}
    PositionEntity e, 5, 6, 7, True : TranslateEntity e, 1, 1, 1, True : ShowPlace e
    RotateEntity e, 5, 6, 7, True : ShowAngles e
    RotateEntity e, 0, 0, 0 : ScaleEntity e, 1, 1, 1, True
    {SHOW_AXES}
""")
def test_global_settings_undo_the_parent(rows):
    assert rows == near((6, 7, 8), (5, 6, 7), *rotation(20, 50, -70).T)


@source(f"""
    {FAMILY}
    TFormPoint 1, 2, 3, p, 0 : Show TFormedX(), TFormedY(), TFormedZ()
    TFormPoint 4, 5, 6, 0, p : Show TFormedX(), TFormedY(), TFormedZ()
    TFormPoint 0, 0, 0, p, e : Show TFormedX(), TFormedY(), TFormedZ()
    TFormVector 1, 2, 3, e, 0 : Show TFormedX(), TFormedY(), TFormedZ()
    TFormNormal 1, 2, 3, e, 0 : Show TFormedX(), TFormedY(), TFormedZ()
    TFormNormal 0, 3, 4, 0, 0 : Show TFormedX(), TFormedY(), TFormedZ()
""")
def test_points_vectors_and_normals_change_space(rows):
    inverse = np.linalg.inv(PARENT_AXES)
    normal = inverse.T @ [1, 2, 3]
    assert rows == near(
        CHILD_PLACE,
        inverse @ [-6, -15, -24],
        (-1, -2, -3),
        PARENT_AXES @ [1, 2, 3],
        normal / np.linalg.norm(normal),
        (0, 0.6, 0.8),
    )


@source("""
    e = CreatePivot() : target = CreatePivot() : PositionEntity target, 3, 5, 4
    Show EntityDistance(e, target), DeltaPitch(e, target), DeltaYaw(e, target)
    Show VectorPitch(3, 5, 4), VectorYaw(3, 5, 4)
    RotateEntity e, 0, 170, 0 : Show DeltaYaw(e, target)
    PointEntity e, target, 15 : ShowAngles e
""")
def test_facing_a_target(rows):
    yaw = -np.degrees(np.arctan2(3, 4))
    assert rows == near((50**0.5, -45, yaw), (-45, yaw), [yaw - 170 + 360], (-45, yaw, 15))


@source("""
    For axis = 1 To 3
        e = CreatePivot() : RotateEntity e, 10, 20, 30 : AlignToVector e, 2, -3, 6, axis
        TFormVector axis = 1, axis = 2, axis = 3, e, 0 : Show TFormedX(), TFormedY(), TFormedZ()
    Next
    e = CreatePivot() : AlignToVector e, -1, 0, 0, 3, 0.25 : ShowAngles e
    AlignToVector e, 0, 0, 0, 3 : ShowAngles e
    e = CreatePivot() : AlignToVector e, 0, -1, 0, 2 : Show GetMatElement(e, 1, 1)
""")
def test_aligning_an_axis(rows):
    assert rows == near(*[(2 / 7, -3 / 7, 6 / 7)] * 3, (0, 22.5, 0), (0, 22.5, 0), [-1])


@source("""
    p = CreatePivot() : PositionEntity p, 1, 2, 3 : RotateEntity p, 30, 170, 60
    ScaleEntity p, 2, 2, 2
    For turn = 0 To 3
        e = CreatePivot() : PositionEntity e, 4, 5, 6
        RotateEntity e, 10, 170 * (turn And 1), 85 * (turn And 2)
        EntityParent e, p : ShowPlace e : ShowAngles e : EntityParent e, 0 : ShowAngles e, False
    Next
    EntityParent e, p, False : ShowPlace e, False : Show GetParent(e) = p, GetParent(p)
""")
def test_reparenting_keeps_the_place_in_the_world_or_in_the_parent(rows):
    angles = [(10, 0, 0), (10, 170, 0), (10, 0, 170), (10, 170, 170)]
    kept = [row for turn in angles for row in [(4, 5, 6), turn, turn]]
    assert rows == near(*kept, (4, 5, 6), (1, 0))


@source("""
    p = CreatePivot() : a = CreatePivot(p) : b = CreatePivot(p) : c = CreatePivot(p)
    deep = CreatePivot(a) : NameEntity deep, "Arm" : NameEntity c, "Arm" : NameEntity p, "top"
    Show CountChildren(p), GetChild(p, 2) = b, GetChild(p, 0), GetChild(p, 4)
    Show FindChild(p, "Arm") = deep, FindChild(p, "arm")
    Show FindChild(p, "top") = p, FindChild(b, "Arm")
    FreeEntity a : FreeEntity 0
    Show CountChildren(p), GetChild(p, 1) = b, FindChild(p, "Arm") = c
    Print EntityName(c) + "|" + EntityName(b)
""")
def test_children_and_names(rows, text):
    assert rows == [[3, 1, 0, 0], [1, 0], [1, 0], [2, 1, 1]]
    assert text == ["Arm|"]


@source(f"""
    {FAMILY}
    NameEntity e, "hand" : cube = CreateCube(e) : CreateCamera(p) : CreateLight(1, p)
    copy = CopyEntity(p) : FreeEntity p
    hand = FindChild(copy, "hand") : ShowPlace hand : Show MeshWidth(GetChild(hand, 1))
    Print EntityClass(GetChild(copy, 2)) + " " + EntityClass(GetChild(copy, 3))
    inner = CopyEntity(copy, hand) : Show CountChildren(hand), CountChildren(inner)
""")
def test_a_copy_has_the_whole_tree_but_no_cameras_or_lights(rows, text):
    assert rows == near(CHILD_PLACE, [2], (2, 3))
    assert text == ["Pivot Pivot"]


@source("""
    Print EntityClass(CreatePivot()) : Print EntityClass(CreateCube())
    Print EntityClass(CreateCamera()) : Print EntityClass(CreateLight())
    Print EntityClass(CreateSprite()) : Print EntityClass(CreatePlane())
    Print EntityClass(CreateMirror()) : Print EntityClass(CreateTerrain(4))
""")
def test_classes(text):
    assert text == ["Pivot", "Mesh", "Camera", "Light", "Sprite", "Plane", "Mirror", "Terrain"]


@source("""
    top = CreatePivot() : e = top
    For i = 1 To 300000 : e = CreatePivot(e) : PositionEntity e, 1, 0, 0 : Next
    NameEntity e, "end" : Show EntityX(e, True)
    PositionEntity top, 5, 0, 0 : Show EntityX(FindChild(CopyEntity(top), "end"), True)
    FreeEntity top
""")
def test_a_tree_may_be_of_any_depth(rows):
    assert rows == [[300000], [300005]]


def test_children_keep_their_numbers_right_as_they_come_and_go(blitz):
    choices, children, steps, expected = random.Random(2), [], bytearray(), []
    for name in range(1, 1500):
        action = choices.choice("nnnfmgggg") if children else "n"
        position = choices.randrange(min(len(children), 200) or 1)
        steps += bytes([ord(action), position + 1])
        if action == "n":
            children.append(name)
        elif action == "g":
            expected.append(f"{children[position]} {len(children)}")
        else:
            moved = children.pop(position)
            children += [moved] if action == "m" else []
    (blitz.folder / "steps").write_bytes(steps)
    source = """
        Graphics3D 8, 8 : parent = CreatePivot() : steps = ReadFile("steps")
        For name = 1 To 1499
            action$ = Chr(ReadByte(steps)) : child = GetChild(parent, ReadByte(steps))
            Select action
            Case "n" : NameEntity CreatePivot(parent), name
            Case "g" : Print EntityName(child) + " " + CountChildren(parent)
            Case "f" : FreeEntity child
            Case "m" : EntityParent child, 0 : EntityParent child, parent
            End Select
        Next
        Print GetChild(parent, 0) + GetChild(parent, CountChildren(parent) + 1)
    """
    assert blitz.lines(source) == [*expected, "0"]


def test_findchild_gives_the_first_of_a_name_in_a_large_tree_and_none_from_outside(blitz):
    source = """
        Graphics3D 8, 8 : top = CreatePivot() : Dim child(50)
        For i = 1 To 50 : child(i) = CreatePivot(top) : NameEntity child(i), i : Next
        copy = CopyEntity(top) : NameEntity CreatePivot(), "outside"
        Print (FindChild(top, "40") = child(40)) + " " + (GetParent(FindChild(copy, "40")) = copy)
        NameEntity child(30), "40" : NameEntity child(45), "40"
        Print (FindChild(top, "40") = child(30)) + " " + FindChild(top, "30")
        FreeEntity child(30) : EntityParent child(40), 0
        Print (FindChild(top, "40") = child(45)) + " " + FindChild(top, "outside")
    """
    assert blitz.lines(source) == ["1 1", "1 0", "1 0"]
