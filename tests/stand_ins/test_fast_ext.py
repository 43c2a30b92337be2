"""FastExt's basics."""

DECLS = """
.lib "FastExt.dll"
Version$() : "ExtVersion_"
Begin%(device%, buffer%, abilities*) : "InitExt_"
Choose%(buffer%) : "SetBuffer_"
Paper%(r%, g%, b%, alpha%, depth#) : "ClsColor_"
Wipe%(color%, depth%) : "Cls_"
Wires%(on%) : "Wireframe_"
Layer%(texture%, blend%) : "TextureBlend_"
Drop%(texture%, buffer%) : "FreeTexture_"
Parent%(entity%) : "ParentEntity_"
Effects%(a%, b%, c%, d%, e%, f%) : "InitPostprocess_"
"""


def test_they_do_what_the_commands_do(blitz):
    (blitz.folder / "userlibs").mkdir()
    (blitz.folder / "userlibs/FastExt.decls").write_text(DECLS)
    source = """
        Function Seen$()
            RenderWorld : Return Hex(ReadPixel(5, 9, BackBuffer())) + " "
        End Function
        Graphics3D 16, 16, 0, 2 : SetBuffer BackBuffer() : texture = CreateTexture(2, 2, 4096)
        abilities = CreateBank(22) : Begin 0, 0, abilities
        former = Choose(TextureBuffer(texture))
        Paper 0, 0, 255, 255, 1 : Wipe 1, 1 : Paper 255, 0, 0, 255, 1 : Wipe 0, 1
        told$ = (Choose(-1) = TextureBuffer(texture)) + "" + (former = BackBuffer()) : Choose former
        camera = CreateCamera() : cube = CreateCube(camera) : MoveEntity cube, 0, 0, 2.5
        EntityColor cube, 0, 255, 0 : EntityFX cube, 1 : EntityTexture cube, texture
        Layer texture, 3 : all$ = Seen()
        Wires 1 : ScaleEntity cube, 40, 9, 1 : MoveEntity cube, 20, 0, 0
        all = all + Seen() : Drop texture, 0
        Print all : Print told + (Parent(cube) = camera) + " " + TextureWidth(texture)
        Print Version() + " " + PeekInt(abilities, 16) + " " + Effects(0, 0, 0, 0, 0, 0)
    """
    assert blitz.lines(source) == ["FF00FFFF FF000000 ", "111 0", "1.17 8 0"]
