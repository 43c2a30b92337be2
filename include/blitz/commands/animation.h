// Animation
#ifndef BLITZ_COMMANDS_ANIMATION_H
#define BLITZ_COMMANDS_ANIMATION_H

#include "blitz/string.h"

/// Stops the animation, and poses the entity at a time in a sequence.
BB_ENGINE void bb_SetAnimTime(BBEntityHandle entity, BBFloat time, BBInt anim_seq BB_DEFAULT(0));
/// Plays a sequence: 0 stop, 1 loop, 2 to and fro, 3 once; first blends to it for some frames.
BB_ENGINE void bb_Animate(BBEntityHandle entity, BBInt mode BB_DEFAULT(1),
                          BBFloat speed BB_DEFAULT(1), BBInt sequence BB_DEFAULT(0),
                          BBFloat transition BB_DEFAULT(0));
/// Notes the entity's position, rotation and scale as a key frame for the next AddAnimSeq.
BB_ENGINE void bb_SetAnimKey(BBEntityHandle entity, BBInt frame, BBInt pos_key BB_DEFAULT(1),
                             BBInt rot_key BB_DEFAULT(1), BBInt scale_key BB_DEFAULT(1));
/// Makes a sequence of the keys noted for an entity and those below it; returns its number.
BB_ENGINE BBInt bb_AddAnimSeq(BBEntityHandle entity, BBInt length);
/// Makes a sequence of the keys in a part of another; returns its number, or -1 without animation.
BB_ENGINE BBInt bb_ExtractAnimSeq(BBEntityHandle entity, BBInt first_frame, BBInt last_frame,
                                  BBInt anim_seq BB_DEFAULT(0));
/// The current sequence, or -1 without animation.
BB_ENGINE BBInt bb_AnimSeq(BBEntityHandle entity);
/// The time in the current sequence, in frames, or -1 without animation.
BB_ENGINE BBFloat bb_AnimTime(BBEntityHandle entity);
/// The length of the current sequence, in frames, or -1 without animation.
BB_ENGINE BBInt bb_AnimLength(BBEntityHandle entity);
/// Whether a sequence is playing.
BB_ENGINE BBInt bb_Animating(BBEntityHandle entity);

/// How many sequences the entity has, counting sequence 0.
BB_EXTENSION BB_ENGINE BBInt bb_CountAnimSeqs(BBEntityHandle entity);
/// The sequence with that name, such as a glTF clip's, or -1 if there is none.
BB_EXTENSION BB_ENGINE BBInt bb_FindAnimSeq(BBEntityHandle entity, BBString *name);
/// A sequence's name, or "" if it has none or does not exist.
BB_EXTENSION BB_ENGINE BBString *bb_AnimSeqName(BBEntityHandle entity, BBInt sequence);
/// Names a sequence, for the entity and for the copies that share it.
BB_EXTENSION BB_ENGINE void bb_NameAnimSeq(BBEntityHandle entity, BBInt sequence, BBString *name);

#endif
