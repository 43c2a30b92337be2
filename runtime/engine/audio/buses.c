// The commands on buses: a tree of volume groups, with the master at its top.
#include "audio/buses.h"

#include "blitz/arithmetic.h"
#include "blitz/commands/audio.h"
#include "blitz/handles.h"
#include "blitz/memory.h"
#include "blitz/window_hooks.h"
#include "maths3d.h"

#define BUS(handle) bus_resolve(handle, __func__)

static Bus *music_bus = &mixer_master, *last_bus = &mixer_master;

Bus *bus_resolve(BBBusHandle handle, const char *command) {
    return handle ? bb_resolve(handle, BB_KIND_BUS, command) : &mixer_master;
}

Bus *bus_retain(Bus *bus) {
    bus->users++;
    return bus;
}

void bus_release(Bus *bus) {
    while (--bus->users == 0) {
        Bus *parent = bus->parent;
        mixer_lock();
        mixer_move_channels(bus, parent);
        bus->previous->next = bus->next;
        *(bus->next ? &bus->next->previous : &last_bus) = bus->previous;
        mixer_unlock();
        bb_free(bus);
        bus = parent;
    }
}

BBBusHandle bb_CreateAudioBus(BBBusHandle parent) {
    Bus *above = bus_retain(BUS(parent)), *bus = bb_allocate(1, sizeof *bus);
    BBBusHandle handle = bb_handle_new(BB_KIND_BUS, bus);
    *bus = (Bus){handle, above, .previous = last_bus, .users = 1, .volume = 1, .target = 1};
    mixer_lock();
    last_bus->next = bus;
    mixer_unlock();
    last_bus = bus;
    return handle;
}

// To spare a search for what is on it, the bus stays until all that has gone, and changes nothing.
void bb_FreeAudioBus(BBBusHandle bus) {
    if (!bus) {
        return;
    }
    Bus *freed = BUS(bus), *parent = freed->parent, *heir = parent;
    while (heir->parent && !heir->handle) {
        heir = heir->parent;
    }
    music_bus = music_bus == freed ? heir : music_bus;
    mixer_lock();
    freed->handle = 0;
    freed->parent = bus_retain(heir);
    freed->volume = freed->target = 1;
    freed->paused = false;
    mixer_unlock();
    bb_handle_free(bus);
    bus_release(parent);
    bus_release(freed);
}

void bb_bus_fade(BBBusHandle bus, float volume, int32_t millisecs) {
    Bus *faded = bus_resolve(bus, "AudioBusVolume");
    mixer_lock();
    faded->target = clamp(volume, 0, 1);
    faded->fade_frames = (int64_t)MAX(millisecs, 0) * BB_MIX_RATE / 1000;
    faded->volume = faded->fade_frames ? faded->volume : faded->target;
    mixer_unlock();
}

BBFloat bb_GetAudioBusVolume(BBBusHandle bus) {
    const Bus *asked = BUS(bus);
    mixer_lock();
    float volume = asked->volume;
    mixer_unlock();
    // A program may do nothing else while it waits for a fade to end.
    if (bb_window_hooks.idle) {
        bb_window_hooks.idle();
    }
    return volume;
}

static void set_paused(Bus *bus, bool paused) {
    mixer_lock();
    bus->paused = paused;
    mixer_unlock();
}

void bb_PauseAudioBus(BBBusHandle bus) {
    set_paused(BUS(bus), true);
}

void bb_ResumeAudioBus(BBBusHandle bus) {
    set_paused(BUS(bus), false);
}

BBInt bb_AudioBusPaused(BBBusHandle bus) {
    const Bus *above = BUS(bus); // only this thread changes what is read here
    while (above && !above->paused) {
        above = above->parent;
    }
    return above != NULL;
}

void bb_SoundBus(BBSoundHandle sound, BBBusHandle bus) {
    Bus *chosen = BUS(bus);
    if (sound) {
        Sound *moved = bb_resolve(sound, BB_KIND_SOUND, __func__);
        bus_retain(chosen);
        bus_release(moved->controls.bus);
        moved->controls.bus = chosen;
    }
}

void bb_MusicBus(BBBusHandle bus) {
    music_bus = BUS(bus);
}

BBBusHandle bb_GetMusicBus(void) {
    return music_bus->handle;
}

void bb_ChannelBus(BBChannelHandle channel, BBBusHandle bus) {
    Bus *chosen = BUS(bus);
    mixer_lock_channel(channel)->sound.controls.bus = chosen;
    mixer_unlock();
}
