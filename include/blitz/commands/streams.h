// Reading and writing files and sockets. Numbers are little-endian; past the end reads give 0 or
// "".
#ifndef BLITZ_COMMANDS_STREAMS_H
#define BLITZ_COMMANDS_STREAMS_H

#include "blitz/string.h"

/// Gives 1 once no byte is left, -1 for a connection that has failed, else 0.
BB_CORE BBInt bb_Eof(BBStreamHandle stream);
/// Counts the bytes that can be read without waiting.
BB_CORE BBInt bb_ReadAvail(BBStreamHandle stream);
/// Reads one byte, from 0 to 255.
BB_CORE BBInt bb_ReadByte(BBStreamHandle stream);
/// Reads two bytes, from 0 to 65535.
BB_CORE BBInt bb_ReadShort(BBStreamHandle stream);
/// Reads four bytes as an int.
BB_CORE BBInt bb_ReadInt(BBStreamHandle stream);
/// Reads four bytes as a float.
BB_CORE BBFloat bb_ReadFloat(BBStreamHandle stream);
/// Reads a four-byte length, then that many bytes.
BB_CORE BBString *bb_ReadString(BBStreamHandle stream);
/// Reads up to the next line feed, and drops that and every carriage return.
BB_CORE BBString *bb_ReadLine(BBStreamHandle stream);
/// Writes the lowest byte of an int.
BB_CORE void bb_WriteByte(BBStreamHandle stream, BBInt value);
/// Writes the lowest two bytes of an int.
BB_CORE void bb_WriteShort(BBStreamHandle stream, BBInt value);
/// Writes an int as four bytes.
BB_CORE void bb_WriteInt(BBStreamHandle stream, BBInt value);
/// Writes a float as four bytes.
BB_CORE void bb_WriteFloat(BBStreamHandle stream, BBFloat value);
/// Writes a four-byte length, then the string.
BB_CORE void bb_WriteString(BBStreamHandle stream, BBString *string);
/// Writes a string, a carriage return and a line feed.
BB_CORE void bb_WriteLine(BBStreamHandle stream, BBString *string);
/// Reads four bytes as a UInt.
BB_EXTENSION BB_CORE BBUInt bb_ReadUInt(BBStreamHandle stream);
/// Reads eight bytes as a Long.
BB_EXTENSION BB_CORE BBLong bb_ReadLong(BBStreamHandle stream);
/// Reads eight bytes as a ULong.
BB_EXTENSION BB_CORE BBULong bb_ReadULong(BBStreamHandle stream);
/// Reads eight bytes as a Double.
BB_EXTENSION BB_CORE BBDouble bb_ReadDouble(BBStreamHandle stream);
/// Reads two bytes as a Half, and gives it as a float.
BB_EXTENSION BB_CORE BBFloat bb_ReadHalf(BBStreamHandle stream);
/// Writes a UInt as four bytes.
BB_EXTENSION BB_CORE void bb_WriteUInt(BBStreamHandle stream, BBUInt value);
/// Writes a Long as eight bytes.
BB_EXTENSION BB_CORE void bb_WriteLong(BBStreamHandle stream, BBLong value);
/// Writes a ULong as eight bytes.
BB_EXTENSION BB_CORE void bb_WriteULong(BBStreamHandle stream, BBULong value);
/// Writes a Double as eight bytes.
BB_EXTENSION BB_CORE void bb_WriteDouble(BBStreamHandle stream, BBDouble value);
/// Writes the nearest Half as two bytes.
BB_EXTENSION BB_CORE void bb_WriteHalf(BBStreamHandle stream, BBDouble value);
/// Copies all that is left of one stream to another.
BB_CORE void bb_CopyStream(BBStreamHandle src_stream, BBStreamHandle dest_stream,
                           BBInt buffer_size BB_DEFAULT(16384));

#endif
