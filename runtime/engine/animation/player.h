// The things that UpdateWorld moves on. Only those that are playing cost it any time.
#ifndef ANIMATION_PLAYER_H
#define ANIMATION_PLAYER_H

#include "blitz/entity.h"

typedef enum PlayMode {
    PLAY_STOP,
    PLAY_LOOP,
    PLAY_TO_AND_FRO,
    PLAY_ONCE,
} PlayMode;

// All zeros is one that is not playing.
typedef struct Player {
    BBEntity *entity;
    // Returns whether there is more to play.
    bool (*advance)(BBEntity *entity, float elapsed);
    struct Player *next, *previous;
} Player;

// Both do nothing where that is already so. A player rests while its entity is hidden.
void player_start(Player *player, BBEntity *entity, bool (*advance)(BBEntity *, float));
void player_stop(Player *player);

static inline bool player_is_playing(const Player *player) {
    return player->next != NULL;
}

// Returns `time` brought into [0, period), or 0 where there is no such number.
float player_wrap(float time, float period);

#endif
