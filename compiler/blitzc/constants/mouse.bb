; The buttons of MouseDown, MouseHit, GetMouse and WaitMouse.
Const BB_MOUSE_LEFT = 1, BB_MOUSE_RIGHT = 2, BB_MOUSE_MIDDLE = 3, BB_MOUSE_BACK = 4
Const BB_MOUSE_FORWARD = 5
