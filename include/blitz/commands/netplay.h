// Network games between programs built by blitzc.
#ifndef BLITZ_COMMANDS_NETPLAY_H
#define BLITZ_COMMANDS_NETPLAY_H

#include "blitz/string.h"

/// Asks the user, as Input does, whether to host (2) or which address to join (1); 0 on failure.
BB_PYTHON BBInt bb_StartNetGame(void);
/// Starts a game that others can join, and returns 2; 0 on failure.
BB_PYTHON BBInt bb_HostNetGame(BBString *game_name);
/// Joins the game of that name at an address, and returns 1; 0 on failure.
BB_PYTHON BBInt bb_JoinNetGame(BBString *game_name, BBString *ip_address);
/// Leaves the game, along with this program's players.
BB_PYTHON void bb_StopNetGame(void);
/// Adds a player and returns its number; 0 on failure.
BB_PYTHON BBInt bb_CreateNetPlayer(BBString *name);
/// Removes one of this program's players.
BB_PYTHON void bb_DeleteNetPlayer(BBInt player);
/// Gives a player's name: "<all>" for 0, "<unknown>" for one that is not there.
BB_PYTHON BBString *bb_NetPlayerName(BBInt player);
/// Tells whether this program created a player.
BB_PYTHON BBInt bb_NetPlayerLocal(BBInt player);
/// Sends a message of type 1 to 99 to a player, or with 0 to all; 0 on failure.
BB_PYTHON BBInt bb_SendNetMsg(BBInt type, BBString *msg, BBInt from_player,
                              BBInt to_player BB_DEFAULT(0), BBInt reliable BB_DEFAULT(1));
/// Takes the next message, and tells whether there was one.
BB_PYTHON BBInt bb_RecvNetMsg(void);
/// Gives the message's type: 1 to 99, or 100 joined, 101 left, 102 now the host, 200 game lost.
BB_PYTHON BBInt bb_NetMsgType(void);
/// Gives the player who sent the message, joined or left.
BB_PYTHON BBInt bb_NetMsgFrom(void);
/// Gives the player whom the message is for; 0 for all.
BB_PYTHON BBInt bb_NetMsgTo(void);
/// Gives the message's text.
BB_PYTHON BBString *bb_NetMsgData(void);

#endif
