#include "animation/player.h"

#include <math.h>

static Player ring = {.next = &ring, .previous = &ring};

static void advance_all(float elapsed) {
    for (Player *player = ring.next, *next; player != &ring; player = next) {
        next = player->next;
        if (bb_entity_is_shown(player->entity) && !player->advance(player->entity, elapsed)) {
            player_stop(player);
        }
    }
}

void player_start(Player *player, BBEntity *entity, bool (*advance)(BBEntity *, float)) {
    if (!player_is_playing(player)) {
        *player = (Player){entity, advance, &ring, ring.previous};
        ring.previous->next = player;
        ring.previous = player;
        bb_world_set_step(BB_STEP_ANIMATION, advance_all);
    }
}

void player_stop(Player *player) {
    if (player_is_playing(player)) {
        player->previous->next = player->next;
        player->next->previous = player->previous;
        *player = (Player){0};
    }
}

float player_wrap(float time, float period) {
    float wrapped = fmodf(time, period);
    wrapped += wrapped < 0 ? period : 0;
    return wrapped > 0 ? wrapped : 0;
}
