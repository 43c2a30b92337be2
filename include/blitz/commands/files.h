// Files and folders. In a path both slashes separate, and letter case is forgiven.
#ifndef BLITZ_COMMANDS_FILES_H
#define BLITZ_COMMANDS_FILES_H

#include "blitz/string.h"

/// Opens an existing file for reading and writing; 0 on failure.
BB_CORE BBStreamHandle bb_OpenFile(BBString *filename);
/// Opens a file for reading; 0 on failure.
BB_CORE BBStreamHandle bb_ReadFile(BBString *filename);
/// Creates or empties a file and opens it for writing; 0 on failure.
BB_CORE BBStreamHandle bb_WriteFile(BBString *filename);
/// Closes a file.
BB_CORE void bb_CloseFile(BBStreamHandle file_stream);
/// Gives the offset of the next byte to be read or written.
BB_CORE BBInt bb_FilePos(BBStreamHandle file_stream);
/// Moves to an offset and returns it; -1 on failure.
BB_CORE BBInt bb_SeekFile(BBStreamHandle file_stream, BBInt pos);
/// Lists a folder for NextFile; 0 on failure.
BB_CORE BBDirHandle bb_ReadDir(BBString *dirname);
/// Frees a folder's list.
BB_CORE void bb_CloseDir(BBDirHandle dir);
/// Gives ".", "..", then each name in alphabetical order, then "".
BB_CORE BBString *bb_NextFile(BBDirHandle dir);
/// Gives the working folder, written with backslashes and ending in one.
BB_CORE BBString *bb_CurrentDir(void);
/// Changes the working folder.
BB_CORE void bb_ChangeDir(BBString *dir);
/// Creates a folder inside an existing one.
BB_CORE void bb_CreateDir(BBString *dir);
/// Deletes a folder if it is empty.
BB_CORE void bb_DeleteDir(BBString *dir);
/// Counts a file's bytes; 0 if there is no such file.
BB_CORE BBInt bb_FileSize(BBString *file);
/// Gives 1 for a file, 2 for a folder, 0 for neither.
BB_CORE BBInt bb_FileType(BBString *file);
/// Copies a file, replacing any that has the new name.
BB_CORE void bb_CopyFile(BBString *file, BBString *to);
/// Deletes a file.
BB_CORE void bb_DeleteFile(BBString *file);
/// Makes an empty file, unless there is one of that name.
BB_EXTENSION BB_PYTHON void bb_CreateFile(BBString *filename);
/// Deletes a folder with all that is in it. Links are deleted, and not followed.
BB_EXTENSION BB_PYTHON void bb_DeleteFolder(BBString *folder);
/// Gives what follows the last dot; "" if there is none.
BB_EXTENSION BB_PYTHON BBString *bb_FileExtension(BBString *file);
/// Gives a path from the root, written with forward slashes.
BB_EXTENSION BB_PYTHON BBString *bb_AbsolutePath(BBString *path);
/// Unpacks a ZIP archive into a folder, which is made if need be. Nothing is written outside it.
BB_EXTENSION BB_PYTHON void bb_Unzip(BBString *archive, BBString *folder,
                                     BBString *password BB_DEFAULT(""));

#endif
