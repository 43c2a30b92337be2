// Blocks of little-endian bytes. An offset outside a bank is an error under -d.
#ifndef BLITZ_COMMANDS_BANKS_H
#define BLITZ_COMMANDS_BANKS_H

#include "blitz/string.h"

/// Makes a bank of zeroed bytes.
BB_CORE BBBankHandle bb_CreateBank(BBInt size BB_DEFAULT(0));
/// Frees a bank.
BB_CORE void bb_FreeBank(BBBankHandle bank);
/// Counts a bank's bytes.
BB_CORE BBInt bb_BankSize(BBBankHandle bank);
/// Changes a bank's size, keeping what fits; added bytes are 0.
BB_CORE void bb_ResizeBank(BBBankHandle bank, BBInt size);
/// Copies bytes between banks, or within one; the two runs may overlap.
BB_CORE void bb_CopyBank(BBBankHandle src_bank, BBInt src_offset, BBBankHandle dest_bank,
                         BBInt dest_offset, BBInt count);
/// Reads one byte, from 0 to 255.
BB_CORE BBInt bb_PeekByte(BBBankHandle bank, BBInt offset);
/// Reads two bytes, from 0 to 65535.
BB_CORE BBInt bb_PeekShort(BBBankHandle bank, BBInt offset);
/// Reads four bytes as an int.
BB_CORE BBInt bb_PeekInt(BBBankHandle bank, BBInt offset);
/// Reads four bytes as a float.
BB_CORE BBFloat bb_PeekFloat(BBBankHandle bank, BBInt offset);
/// Writes the lowest byte of an int.
BB_CORE void bb_PokeByte(BBBankHandle bank, BBInt offset, BBInt value);
/// Writes the lowest two bytes of an int.
BB_CORE void bb_PokeShort(BBBankHandle bank, BBInt offset, BBInt value);
/// Writes an int as four bytes.
BB_CORE void bb_PokeInt(BBBankHandle bank, BBInt offset, BBInt value);
/// Writes a float as four bytes.
BB_CORE void bb_PokeFloat(BBBankHandle bank, BBInt offset, BBFloat value);
/// Reads four bytes as a UInt.
BB_EXTENSION BB_CORE BBUInt bb_PeekUInt(BBBankHandle bank, BBInt offset);
/// Reads eight bytes as a Long.
BB_EXTENSION BB_CORE BBLong bb_PeekLong(BBBankHandle bank, BBInt offset);
/// Reads eight bytes as a ULong.
BB_EXTENSION BB_CORE BBULong bb_PeekULong(BBBankHandle bank, BBInt offset);
/// Reads eight bytes as a Double.
BB_EXTENSION BB_CORE BBDouble bb_PeekDouble(BBBankHandle bank, BBInt offset);
/// Reads two bytes as a Half, and gives it as a float.
BB_EXTENSION BB_CORE BBFloat bb_PeekHalf(BBBankHandle bank, BBInt offset);
/// Writes a UInt as four bytes.
BB_EXTENSION BB_CORE void bb_PokeUInt(BBBankHandle bank, BBInt offset, BBUInt value);
/// Writes a Long as eight bytes.
BB_EXTENSION BB_CORE void bb_PokeLong(BBBankHandle bank, BBInt offset, BBLong value);
/// Writes a ULong as eight bytes.
BB_EXTENSION BB_CORE void bb_PokeULong(BBBankHandle bank, BBInt offset, BBULong value);
/// Writes a Double as eight bytes.
BB_EXTENSION BB_CORE void bb_PokeDouble(BBBankHandle bank, BBInt offset, BBDouble value);
/// Writes the nearest Half as two bytes.
BB_EXTENSION BB_CORE void bb_PokeHalf(BBBankHandle bank, BBInt offset, BBDouble value);
/// Reads from a stream into a bank, and returns how many bytes came.
BB_CORE BBInt bb_ReadBytes(BBBankHandle bank, BBStreamHandle file, BBInt offset, BBInt count);
/// Writes from a bank to a stream, and returns how many bytes went.
BB_CORE BBInt bb_WriteBytes(BBBankHandle bank, BBStreamHandle file, BBInt offset, BBInt count);
/// Reads a string: four bytes with its length, and then its own.
BB_EXTENSION BB_CORE BBString *bb_PeekString(BBBankHandle bank, BBInt offset);
/// Writes a string for PeekString, and returns the offset after it.
BB_EXTENSION BB_CORE BBInt bb_PokeString(BBBankHandle bank, BBInt offset, BBString *value);
/// Counts the bytes that PokeString needs for a string.
BB_EXTENSION BB_CORE BBInt bb_BankStringSize(BBString *string);
/// Whether a number is the handle of a bank that has not been freed.
BB_EXTENSION BB_CORE BBInt bb_VerifyBank(BBInt number);

#endif
